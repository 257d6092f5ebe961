name: Greenroom

on:
  pull_request:
    types: [opened, synchronize, reopened, edited] # edited: the base branch can change
  merge_group:
  push:
    branches: [main] # stores the results that pull requests are compared with

permissions:
  contents: read
  actions: read # to reuse earlier results
  pull-requests: write # the comment
  statuses: write # the "greenroom" status, which a branch rule can require
  checks: write # annotations on the failing cases

# A new push replaces the run for the last one. An edit waits for it, and finds the work done.
concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: ${{ github.event.action == 'synchronize' }}

jobs:
  evaluate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false # agents can read the disk
      - uses: OWNER/greenroom@v1
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
