# Answers "/greenroom rerun" and "/greenroom explain CASE" in a pull request, for people with write access.
name: Greenroom commands

on:
  issue_comment:
    types: [created]

permissions:
  actions: write # to start a re-run
  pull-requests: write # to reply
  statuses: read # to find the run

jobs:
  answer:
    if: github.event.issue.pull_request && startsWith(github.event.comment.body, '/greenroom')
    runs-on: ubuntu-latest
    steps:
      # No checkout: the commands read what earlier runs stored, and run none of the pull request's code.
      - uses: OWNER/greenroom@v1
