name: langgraph
command: python agent.py
keepAlive: true # LangGraph is slow to import, so one process answers many turns
env:
  LANGSMITH_TRACING: "false"
  LANGSMITH_TRACING_V2: "false"
watch: [] # it reads nothing beyond this folder
