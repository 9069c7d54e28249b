"""Fails if a rustdoc example of `life_engines` refers directly to another workspace crate.

Users depend only on `life_engines`, so such an example would not compile for them.

usage: check_doc_examples.py target/doc/life_engines
"""

import html
import re
import sys
from pathlib import Path

CRATES = Path(__file__).resolve().parent.parent / "crates"
EXAMPLE = re.compile(r'<pre class="rust rust-example-rendered[^>]*>(.*?)</pre>', re.DOTALL)
TAG = re.compile(r"<[^>]*>")


def visible_lines(page: Path) -> list[str]:
    """Return the lines of the page's examples. rustdoc has already removed hidden lines."""
    examples = EXAMPLE.findall(page.read_text(encoding="utf-8"))
    return html.unescape(TAG.sub("", "\n".join(examples))).splitlines()


def main(folder: Path) -> None:
    crates = {manifest.parent.name.replace("-", "_") for manifest in CRATES.glob("*/Cargo.toml")}
    other_crates = crates - {"life_engines"}

    lines = [(page, line) for page in sorted(folder.rglob("*.html")) for line in visible_lines(page)]
    if not lines:
        sys.exit(f"found no examples in {folder}")
    wrong = [
        f"{page}: {line.strip()}"
        for page, line in lines
        if other_crates.intersection(re.findall(r"\w+", line))
    ]
    if wrong:
        print("\n".join(wrong))
        sys.exit("the lines above must use paths that start with life_engines::")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
