name: Weekly

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Thirty times as many examples, at random, and with fresh rules for each.
  long:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        session: [tests, fast]
    env:
      HYPOTHESIS_PROFILE: long
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install "nox[uv]"
      - run: nox -s ${{ matrix.session }}
