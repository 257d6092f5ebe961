name: vercel-ai
module: agent.ts
watch: [] # it reads nothing beyond this folder
