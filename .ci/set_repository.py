"""Writes the repository's URL into every package manifest and registry README.

The source does not name its own repository, so that a fork releases under its own URL. The release
workflow runs this script on its checkout, and does not commit the changes.

usage: set_repository.py URL TAG
"""

import re
import sys
from pathlib import Path

CRATES = Path(__file__).resolve().parent.parent / "crates"
REGISTRY_READMES = ["README.md", "life-python/README.md", "life-wasm/README.md"]


def replace(path: Path, pattern: str, replacement: str) -> None:
    """Replace each match of `pattern` in the file, and exit if there is none."""
    text, count = re.subn(pattern, replacement, path.read_text("utf-8"), flags=re.MULTILINE)
    if count == 0:
        sys.exit(f"{path} has no match for {pattern}")
    path.write_text(text, "utf-8", newline="\n")


def main(url: str, tag: str) -> None:
    for manifest in CRATES.glob("*/Cargo.toml"):
        replace(manifest, r"^\[package\]$", rf'\g<0>\nrepository = "{url}"')

    urls = f'urls = {{ Repository = "{url}", Documentation = "{url}/blob/{tag}/docs/python.md" }}'
    replace(CRATES / "life-python/pyproject.toml", r"^\[project\]$", rf"\g<0>\n{urls}")

    # npm's trusted publishing checks this field against the repository that runs the workflow.
    repository = f'{{ "type": "git", "url": "git+{url}.git", "directory": "crates/life-wasm" }}'
    field = f'  "repository": {repository},'
    replace(CRATES / "life-wasm/package.json", r'^  "license": .*$', rf"\g<0>\n{field}")

    for readme in REGISTRY_READMES:
        replace(CRATES / readme, r"`(docs/[\w-]+\.md)`", rf"[\g<0>]({url}/blob/{tag}/\1)")


if __name__ == "__main__":
    main(url=sys.argv[1], tag=sys.argv[2])
