# Beside basic.yml or matrix.yml: sets the status and posts the comment for forks, whose runs cannot.
name: Greenroom for forks

on:
  workflow_run:
    workflows: [Greenroom]
    types: [completed]

permissions:
  contents: read
  actions: read
  pull-requests: write
  statuses: write

# One at a time for each commit, so that a later reading of the pull request is also the later status.
concurrency:
  group: ${{ github.workflow }}-${{ github.event.workflow_run.head_sha }}

jobs:
  relay:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.id != github.event.repository.id
    runs-on: ubuntu-latest
    steps:
      # The default branch. Never check out the pull request here, and give this job no secrets.
      - uses: actions/checkout@v7
      - uses: OWNER/greenroom@v1
