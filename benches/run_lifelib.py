"""Run a pattern file with lifelib's HashLife, and print the population and the seconds taken.

Starting Python and compiling the rule are not timed, which is in lifelib's favour.
"""

import sys
import time

import lifelib  # type: ignore


def main(path: str, generations: int) -> None:
    tree = lifelib.load_rules("b3s23").lifetree(memory=4096, n_layers=1)
    began = time.perf_counter()
    population = tree.load(path)[generations].population
    print(population, time.perf_counter() - began)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
