name: Release

# Pushing a tag makes a release. A manual run only builds and smoke-tests the files.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0
  REPOSITORY_URL: ${{ github.server_url }}/${{ github.repository }}

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: .ci/release set-repository "$REPOSITORY_URL"
      - run: .ci/release wheel
      - run: .ci/release binary
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: target/release-files/*

  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: .ci/release set-repository "$REPOSITORY_URL"
      - run: .ci/release sdist
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: target/release-files/*

  npm:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown --no-self-update
      - if: github.ref_type == 'tag'
        run: .ci/release check-tag "$GITHUB_REF_NAME"
      - run: .ci/release set-repository "$REPOSITORY_URL"
      - run: .ci/release npm
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: target/release-files/*

  release:
    if: github.ref_type == 'tag'
    needs: [native, sdist, npm]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --verify-tag --notes "See CHANGELOG.md for the changes and upgrade steps."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  # Each job below is enabled by a repository variable. See docs/releasing.md.
  publish-python:
    if: vars.PUBLISH_PYTHON == 'true'
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: files
          merge-multiple: true
      - run: mkdir dist && mv files/*.whl files/life_engines-*.tar.gz dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  publish-npm:
    if: vars.PUBLISH_NPM == 'true'
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: npm
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      # Trusted publishing needs npm 11.5.1 or later.
      - run: npm install --global 'npm@^11.5.1'
      - run: npm publish ./life-engines-*.tgz

  publish-crates:
    if: vars.PUBLISH_CRATES == 'true'
    needs: release
    runs-on: ubuntu-24.04
    # The first release waits ten minutes for each crate after the fifth.
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: .ci/release set-repository "$REPOSITORY_URL"
      - run: .ci/release publish-crates
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
