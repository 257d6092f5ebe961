assert:
  - notRegex: '\d{16}' # never a whole card number
cases:
  - id: late-refund
    params: { customerId: 215 }
    turns:
      - user: Where is my refund?
        expected: I'm glad to help. What is the order number?
      - user: It's order 1042.
        expected: Your refund of €59.90 was issued on 27 February and arrives within five working days.
        assert:
          - contains: five working days

  - id: no-refund-yet
    params: { customerId: 318 }
    turns:
      - user: Can I get a refund for order 1077?
        expected: No refund has been requested yet. You can return the order within 30 days of delivery.
        assert:
          - contains: 30 days

  - id: which-card
    params: { customerId: 215 }
    turns:
      - user: Which card did I use for order 1042?
        expected: Order 1042 was paid with your card ending in 1111.
