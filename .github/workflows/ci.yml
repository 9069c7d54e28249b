name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # Pinned, because a new Rust brings new lints. `.ci/run` also checks the oldest supported one.
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  ci:
    runs-on: ubuntu-24.04
    # `.ci/run` is known to pass on Debian 12. Ubuntu's Bochs BIOS is reported not to boot.
    container:
      image: rust:1.95.0-bookworm
      # Chromium needs more shared memory than the default, and some tests leave orphans to reap.
      options: --init --shm-size=2g
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          # The API check needs the history, to compare with the latest release.
          fetch-depth: 0
      # The checkout belongs to the runner's user, and the container runs as root.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add clippy rustfmt
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v3
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cache/life-engines-ci
            ~/.cache/on-avx512
          key: tools-bookworm-${{ hashFiles('.ci/run', '.ci/on-avx512') }}
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked
