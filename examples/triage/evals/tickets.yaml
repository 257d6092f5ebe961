dataset:
  file: tickets.csv
  id: Id
  user: "{{Ticket}}"
  expected: "{{Reply}}"
assert:
  - { step: classify, equals: "{{Team}}", ignoreCase: true }
