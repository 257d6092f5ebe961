# Beside basic.yml or matrix.yml: evaluates everything afresh, which shows model drift and renews base's results.
name: Greenroom nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read
  actions: read
  statuses: write
  checks: write

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}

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
