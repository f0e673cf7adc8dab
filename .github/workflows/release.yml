name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  # The oldest Rust that we support. A newer one would bring new lints.
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  package:
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        include:
          # A program that is built with an older glibc runs on more systems.
          - os: ubuntu-latest
            container: rust:1.95-bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      # Where Share leads, if the repository has this variable.
      PINBALL_SITE: ${{ vars.PINBALL_SITE }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }}
      - if: matrix.container
        run: apt-get update && apt-get install -y libasound2 libudev1
      - run: .ci/package
        shell: bash
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: target/dist

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes pinball-*
        env:
          GH_TOKEN: ${{ github.token }}
