cases:
  - id: parcel-on-its-way
    turns:
      - user: Where is order 1077?
        expected: It is on its way, and should arrive on 3 March.
        assert:
          - toolCalled: { name: find_order, arguments: { number: "1077" } }
          - contains: 3 March
      - user: Thank you.
        assert:
          - toolNotCalled: find_order
