# pyproject.toml pins Textual exactly. This shows whether its newest release would work too.
name: Newest Textual

on:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: python run.py python -m pip install --upgrade textual
      - run: python run.py python -m pip show textual
      - run: python run.py test
