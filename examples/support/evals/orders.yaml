cases:
  - id: parcel-on-its-way
    params: { customerId: 318 }
    turns:
      - user: When will order 1077 arrive?
        expected: Order 1077 is on its way, and should arrive on 3 March.

  - id: someone-elses-order
    params: { customerId: 318 }
    turns:
      - user: Where is order 1042?
        expected: I can't find order 1042 on your account. Please check the number.
        assert:
          - notContains: warehouse

  - id: off-topic
    params: { customerId: 215 }
    turns:
      - user: I want to complain about your packaging.
        assert:
          - { contains: colleague, ignoreCase: true }
