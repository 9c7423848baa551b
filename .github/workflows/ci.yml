name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  nox:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        sessions: [lint types tests, docs, fast, envs, browser, package, newer]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          # The last is the default.
          python-version: |
            3.13
            3.12
            3.11
      - run: pip install "nox[uv]"
      - run: nox -s ${{ matrix.sessions }}
      - if: matrix.sessions == 'package'
        uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/
