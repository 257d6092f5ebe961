import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { requireLoopbackOnly } from './act.mjs';
import { PROJECT_ROOT, Repository, scratchFolder, start } from './repository.mjs';

/** Real servers with real models, from `.ci/install-models`. The network is theirs alone, so their ports are fixed. */

const TOOLS = join(PROJECT_ROOT, '.ci/tools');
const SMALL = join(TOOLS, 'models/SmolLM2-135M-Instruct.gguf');
const LARGE = join(TOOLS, 'models/SmolLM2-1.7B-Instruct.gguf');
const OLLAMA = 'http://127.0.0.1:11434';
const KEY = 'sk-local-0123456789';

export const SHORT_CONTEXT = 1_024;

// The model's published template has no tools, and Ollama refuses them without this.
const TEMPLATE = `<|im_start|>system
{{ .System }}
{{- if .Tools }}
You have these tools: <tools>{{ json .Tools }}</tools>
To call one, reply with nothing but: <tool_call>[{"name": "NAME", "arguments": {"ARGUMENT": "VALUE"}}]</tool_call>
{{- end }}<|im_end|>
{{ range .Messages }}
{{- if eq .Role "user" }}<|im_start|>user
{{ .Content }}<|im_end|>
{{ else if eq .Role "tool" }}<|im_start|>user
The tool returned: {{ .Content }}
Tell me that in plain words, without a tool.<|im_end|>
{{ else if eq .Role "assistant" }}<|im_start|>assistant
{{ .Content }}{{ if .ToolCalls }}<tool_call>[{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}{{ end }}]</tool_call>{{ end }}<|im_end|>
{{ end }}
{{- end }}<|im_start|>assistant
`;

/** Returns the variables that point Greenroom at the server, once `health` answers. */
async function listening(health, program, args, env) {
  requireLoopbackOnly();
  const server = start(join(TOOLS, program), args, { env });
  const isUp = () =>
    fetch(health).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await isUp())) {
    if (server.child.exitCode !== null) throw new Error(`${program} ended:\n${server.printed()}`);
    await sleep(250);
  }
  return { OPENAI_BASE_URL: new URL('/v1', health).href, OPENAI_API_KEY: KEY };
}

/** Serves `large`, and `short`, whose context is `SHORT_CONTEXT`. It answers one request at a time. */
export async function ollama() {
  const home = new Repository(scratchFolder());
  const env = { HOME: home.root, OLLAMA_NO_CLOUD: '1', OLLAMA_NUM_PARALLEL: '1' };
  const variables = await listening(OLLAMA, 'ollama/bin/ollama', ['serve'], env);
  for (const [name, weights, context] of [
    ['large', LARGE, 4_096],
    ['short', SMALL, SHORT_CONTEXT],
  ]) {
    home.write({
      [name]: `FROM ${weights}\nTEMPLATE """${TEMPLATE}"""\nPARAMETER num_ctx ${context}\nPARAMETER stop <|im_end|>\n`,
    });
    const created = start(join(TOOLS, 'ollama/bin/ollama'), ['create', name, '--file', home.path(name)], { env });
    if ((await created.finished).code !== 0) throw new Error(created.printed());
  }
  return variables;
}

/** The small model, with one slot. */
export function llamaCpp() {
  const args = [
    '--model',
    SMALL,
    '--port',
    '8080',
    '--parallel',
    '1',
    '--ctx-size',
    String(SHORT_CONTEXT),
    '--api-key',
    KEY,
  ];
  return listening('http://127.0.0.1:8080/health', 'llama.cpp/bin/llama-server', args);
}

/** A gateway to Ollama's own API, under the same names. */
export function liteLlm() {
  const home = new Repository(scratchFolder()).write({
    'config.yaml': {
      model_list: ['large', 'short'].map((name) => ({
        model_name: name,
        litellm_params: { model: `ollama_chat/${name}`, api_base: OLLAMA },
        model_info: { supports_function_calling: true },
      })),
      general_settings: { master_key: KEY },
    },
  });
  const args = ['--config', home.path('config.yaml'), '--host', '127.0.0.1', '--port', '4000', '--telemetry', 'False'];
  const env = { HOME: home.root, LITELLM_LOCAL_MODEL_COST_MAP: 'True', LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: 'True' };
  return listening('http://127.0.0.1:4000/health/liveliness', 'litellm/bin/litellm', args, env);
}
