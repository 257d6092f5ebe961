name: openai-agents
module: agent.mjs
watch: [] # it reads nothing beyond this folder
