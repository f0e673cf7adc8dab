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

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
      - run: web/build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web
      - id: deploy
        uses: actions/deploy-pages@v4
