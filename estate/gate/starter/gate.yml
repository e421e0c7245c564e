# GitHub runs this file as it is on the default branch. The change is only ever read, as a diff.
name: gate

on:
  workflow_run:
    workflows: [build]
    types: [completed]

permissions:
  contents: read

# One run at a time for a commit, so that a second finds the first one's verdict.
concurrency: gate-${{ github.event.workflow_run.head_sha }}

jobs:
  verdict:
    # A fork's pull request gets no verdict, so strangers cannot spend the budget.
    if: >-
      github.event.workflow_run.conclusion == 'success' &&
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 50
    # Holds the secrets. Allow only the default branch to use it.
    environment: gate
    steps:
      # The base is always the default branch: an author could write the rules on any other.
      - uses: actions/checkout@v5
        with:
          ref: refs/heads/${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - run: pipx install --python python3.15 "$PACKAGE"
        env:
          PACKAGE: ${{ vars.ESTATE_PACKAGE }}
      - id: app
        uses: actions/create-github-app-token@v2
        with:
          app-id: ${{ vars.GATE_APP_ID }}
          private-key: ${{ secrets.GATE_APP_KEY }}
      - run: estate gate "HEAD..$CHANGE" --github "$GITHUB_REPOSITORY" --app "$APP"
        env:
          CHANGE: ${{ github.event.workflow_run.head_sha }}
          APP: ${{ vars.GATE_APP_ID }}
          GITHUB_TOKEN: ${{ steps.app.outputs.token }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          REVIEWER_API_KEY: ${{ secrets.REVIEWER_API_KEY }}
