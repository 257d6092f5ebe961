# In place of basic.yml, for suites that are too large for one job.
name: Greenroom

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: ${{ github.event.action == 'synchronize' }}

jobs:
  # When there is nothing to spread, this job finishes the run, so it needs what the other two need.
  plan:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read
      pull-requests: write
      statuses: write
      checks: write
    outputs:
      shards: ${{ steps.greenroom.outputs.shards }}
      matrix: ${{ steps.greenroom.outputs.matrix }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false # agents can read the disk
      - uses: OWNER/greenroom@v1
        id: greenroom
        with:
          mode: plan
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}

  evaluate:
    needs: plan
    if: needs.plan.outputs.shards > 0
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read
      pull-requests: read
      statuses: read
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false # agents can read the disk
      - uses: OWNER/greenroom@v1
        with:
          mode: evaluate
          shard: ${{ matrix.shard }}
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}

  report:
    needs: [plan, evaluate]
    if: always() && needs.plan.outputs.shards > 0 # also after a failure or a cancellation, to set the status
    runs-on: ubuntu-latest
    permissions:
      actions: read
      pull-requests: write
      statuses: write
      checks: write
    steps:
      - uses: OWNER/greenroom@v1
        with:
          mode: report
