//! Test cases on finite boards. Engines divide a board into 64-bit words, SIMD vectors and
//! per-thread tasks. The board sizes are chosen to cross the boundaries between those pieces.

use life_core::{Config, Edges, Point, Rule};

use crate::case::{Call, Case, picture, soup};
use crate::vectors::{GLIDER, all_neighbourhoods, distinguishing_rules, gliders, neighbourhood};

pub(crate) const BOTH_EDGES: [Edges; 2] = [Edges::Dead, Edges::Wrap];

/// Returns a rule that exposes counting errors. A cell's next state depends on whether its
/// neighbour count is odd, so a count that is off by one gives the wrong state. Random cells also
/// never settle under this rule.
pub(crate) fn parity_rule() -> Rule {
    "B1357/S02468".parse().expect("the rule is valid")
}

pub(crate) fn soup_case(
    name: &'static str,
    (width, height): (usize, usize),
    edges: Edges,
    rule: Rule,
    steps: &[u64],
) -> Case {
    let start = soup(Point::ORIGIN, width, height, (width * 31 + height) as u64);
    let calls = steps.iter().map(|&generations| Call::Advance(generations));
    Case::new(name, Config::board(width, height, edges).with_rule(rule), start, calls)
}

pub(crate) fn small_cases() -> impl Iterator<Item = Case> {
    let mut cases = Vec::new();
    for edges in BOTH_EDGES {
        for index in 0..512 {
            let start = neighbourhood(index, 0, 0).collect();
            cases.push(Case::new(
                "a neighbourhood",
                Config::board(3, 3, edges),
                start,
                [Call::Advance(1)],
            ));
        }
        for rule in distinguishing_rules() {
            let config = Config::board(130, 66, edges).with_rule(rule);
            cases.push(Case::new(
                "all neighbourhoods",
                config,
                all_neighbourhoods(1, 1),
                [Call::Advance(1)],
            ));
        }
        // Gliders move diagonally, so those that start at (5, 5), in the middle of the board, hit
        // the corners. The others hit the edges.
        for start in
            [(5, 5), (2, 5), (8, 5), (5, 2), (5, 8)].into_iter().flat_map(|(x, y)| gliders(x, y))
        {
            let calls = (0..12).map(|_| Call::Advance(3));
            cases.push(Case::new(
                "a glider meeting the edge",
                Config::board(13, 13, edges),
                start,
                calls,
            ));
        }
        for rule in [Rule::LIFE, parity_rule()] {
            for short in 1..=5 {
                for long in 1..=18 {
                    for size in [(short, long), (long, short)] {
                        cases.push(soup_case("a thin board", size, edges, rule, &[1, 2]));
                    }
                }
            }
            for long in [32, 64, 128, 256, 384, 512, 1024].into_iter().flat_map(|n| n - 2..=n + 2) {
                for size in [(long, 1), (long, 9), (1, long), (7, long)] {
                    cases.push(soup_case(
                        "a size near a word or vector boundary",
                        size,
                        edges,
                        rule,
                        &[1, 18],
                    ));
                }
            }
        }
    }

    let torus = Config::board(8, 8, Edges::Wrap);
    let calls =
        [Call::Interrupt(1 << 22), Call::Advance(3), Call::Advance(u64::MAX), Call::Advance(0)];
    cases.push(Case::new("a long run, interrupted", torus, picture(0, 0, GLIDER), calls.clone()));
    let board = Config::board(8, 8, Edges::Dead);
    cases.push(Case::new("a long run, interrupted", board, picture(2, 2, "OOO"), calls));
    cases.into_iter()
}

/// Returns test cases on boards large enough to trigger the engines' optimisations: dividing the
/// board into bands of rows, using several threads, and computing many generations in one pass.
pub(crate) fn large_cases() -> impl Iterator<Item = Case> {
    BOTH_EDGES.into_iter().flat_map(|edges| {
        let name = "several bands and deep passes";
        let mut edited = soup_case("edits between passes", (66, 1100), edges, parity_rule(), &[16]);
        for y in [0, 549, 550, 1099] {
            edited.calls.extend([
                Call::Set(Point::new(5, y), true),
                Call::Set(Point::new(6, y), false),
                Call::Advance(16),
            ]);
        }
        [
            edited,
            soup_case(name, (3, 767), edges, parity_rule(), &[15, 16, 17, 33]),
            soup_case(name, (2, 768), edges, parity_rule(), &[15, 16, 17, 33]),
            soup_case(name, (129, 1024), edges, Rule::LIFE, &[1, 1, 17]),
            soup_case(name, (20, 1537), edges, parity_rule(), &[2, 32, 15]),
            soup_case(name, (5, 4099), edges, parity_rule(), &[49]),
            soup_case("a wave across many strips", (4500, 35), edges, parity_rule(), &[35]),
            soup_case("a board large enough for threads", (643, 1031), edges, Rule::LIFE, &[26]),
        ]
    })
}
