now: 2026-03-01
snapshot:
  files: { stock: ../stock.db }
  # It writes to the copy, so it may run. The supplier is never asked.
  live: [reserve]
cases:
  - id: last-hinges
    snapshot:
      tools:
        - { name: delivery_days, arguments: { item: hinges }, result: 4 }
    turns:
      - user: Reserve 10 hinges.
        expected: Reserved 10 hinges on 2026-03-01. 2 are left.
      - user: Reserve 5 hinges as well.
        expected: There are not enough hinges. More will come in 4 days.
        assert:
          - contains: 4 days
          - toolSequence: { order: exact, calls: [reserve, delivery_days] }
      - user: How many hinges are there now?
        assert:
          - contains: There are 2 hinges
