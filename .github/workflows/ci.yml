name: CI

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 20 # the oldest that is supported; .ci/run installs the newest itself
      - uses: mamba-org/setup-micromamba@v3
      # Root, for apt and for the network namespace that act runs in.
      - run: sudo env "PATH=$PATH" bash .ci/run
