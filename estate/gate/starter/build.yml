# Runs the change's own files, and so is given no secret.
name: build

on: pull_request

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - run: pipx install --python python3.15 "$PACKAGE"
        env:
          PACKAGE: ${{ vars.ESTATE_PACKAGE }}
      - run: estate init .
      - run: estate build --preview
