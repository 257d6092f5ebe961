# No model takes part: the checks are assertions, and word overlap with the expected answers.
dimensions: [similarity]
