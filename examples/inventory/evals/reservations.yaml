# Each row starts from 100 bolts, because every attempt writes to its own copy of the database.
now: 2026-03-01
snapshot:
  files: { stock: ../stock.db }
dataset:
  file: reservations.csv
  id: Id
  user: Reserve {{Quantity}} bolts.
assert:
  - equals: Reserved {{Quantity}} bolts on 2026-03-01. {{Left}} are left.
  - toolCalled: { name: reserve, arguments: { item: bolts, quantity: "{{Quantity}}" }, count: 1 }
  - toolNotCalled: delivery_days
