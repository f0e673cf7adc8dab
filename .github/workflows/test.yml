name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # The oldest Rust that we support. A newer one would bring new lints.
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  linux:
    runs-on: ubuntu-latest
    env:
      CHROMIUM: /usr/bin/google-chrome
      CARGO_TARGET_DIR: ${{ github.workspace }}/target
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }}
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
      - run: .ci/features
      - run: .ci/site

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }}
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked
