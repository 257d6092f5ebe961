name: inventory
command: python3 agent.py
watch: []
