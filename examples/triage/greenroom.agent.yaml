# Sorts a ticket, drafts a reply, and shortens it. Every step runs, but only the draft's tokens, cost and time count.
name: triage
steps:
  classify:
    prompt: { file: classify.md, model: gpt-6-luna }
  draft:
    prompt: { file: draft.md, model: gpt-6.1-sol }
    params:
      team: "{{steps.classify}}"
    sut: true
  shorten:
    prompt: { file: shorten.md, model: gpt-6-luna }
    input: "{{steps.draft}}"
