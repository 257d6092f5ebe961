name: streaming-http
http:
  url: http://127.0.0.1:${PORT:-8787}/chat
  baseline: http://127.0.0.1:${PORT:-8787}/chat
  body:
    history: "{{messages}}"
  # Where each part is, in the events that have it.
  answer: token
  toolCalls: tools
  usage: usage
watch: [] # it reads nothing beyond this folder
