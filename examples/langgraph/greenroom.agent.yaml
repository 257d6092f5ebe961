name: langgraph
python: agent.py
env:
  LANGSMITH_TRACING: "false"
  LANGSMITH_TRACING_V2: "false"
watch: [] # it reads nothing beyond this folder
