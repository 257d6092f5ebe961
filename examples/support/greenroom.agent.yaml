name: support
module: agent.mjs
watch: []

# No model takes part: answers are scored by their word overlap with the expected ones.
dimensions: [similarity]
thresholds:
  similarity: { min: 3.5 }
