version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.12"
  jobs:
    install:
      - pip install --upgrade pip
      - pip install ".[fast,rl,testing]" --group docs

sphinx:
  configuration: docs/conf.py
  fail_on_warning: true
