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
        # "package -- tests" runs the whole suite from the sdist, and not only the usual part.
        sessions: [lint types tests, docs, fast, envs, browser, telegram, oldest, package -- tests]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install "nox[uv]"
      - run: nox -s ${{ matrix.sessions }}
      - if: startsWith(matrix.sessions, 'package')
        uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist/

  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install "nox[uv]"
      - run: nox -s tests

  # The newest Python that has wheels for every extra.
  extras:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - run: pip install "nox[uv]"
      - run: nox -s fast envs

  newer:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.12", "3.13", "3.14", "3.15"]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - run: pip install "nox[uv]"
      - run: nox -s newer-${{ matrix.python }}
