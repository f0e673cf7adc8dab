name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        # The oldest Ubuntu makes a program that runs on the most.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      # Where Share leads, if the repository has this variable.
      PINBALL_SITE: ${{ vars.PINBALL_SITE }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: .ci/package
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes pinball-*
        env:
          GH_TOKEN: ${{ github.token }}
