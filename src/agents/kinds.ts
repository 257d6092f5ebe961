import type { AgentKind } from './agent.js';
import { commandKind } from './command.js';
import { httpKind } from './http.js';
import { moduleKind } from './module.js';
import { promptKind } from './prompt.js';
import { pythonKind } from './python.js';

/** Each kind under the key that selects it in `greenroom.agent.yaml`. */
export const KINDS = {
  prompt: promptKind,
  module: moduleKind,
  python: pythonKind,
  command: commandKind,
  http: httpKind,
} satisfies Record<string, AgentKind>;

export type KindName = keyof typeof KINDS;

export function kindNamed(name: KindName): AgentKind {
  return KINDS[name];
}
