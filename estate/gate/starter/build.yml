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
      - run: pipx install 'content-estate==@VERSION@'
      - run: estate init .
      - run: estate build --preview
