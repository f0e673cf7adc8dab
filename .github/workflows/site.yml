name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: site

env:
  # The oldest Rust that we support. A newer one would bring new lints.
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --target wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
      - run: .ci/site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web
      - id: deploy
        uses: actions/deploy-pages@v5
