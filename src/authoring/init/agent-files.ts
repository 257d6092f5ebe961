import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { stringify } from 'yaml';
import { kindNamed } from '../../agents/kinds.js';
import { bundleFile } from '../../common/bundle.js';
import { isLoopback } from '../../common/http.js';
import { folderOf } from '../../common/paths.js';
import { evalsFolder } from '../../config/layout.js';
import { isModelAccess } from '../../secrets/environment.js';
import { adapterFor } from './adapter.js';
import type { Choices } from './choices.js';
import { STARTERS } from './starters.js';
import { pythonCommand, type Survey } from './survey.js';

/** Texts by their path from the repository's root. */
export type Files = Record<string, string>;

const SCHEMA_KINDS = ['project', 'agent', 'suite'] as const;
/** The schemas are committed here, so that every editor finds them however Greenroom was installed. */
const SCHEMA_FOLDER = '.github/greenroom';

export function schemaFiles(): Files {
  const names = SCHEMA_KINDS.map((kind) => `${kind}.schema.json`);
  return Object.fromEntries(
    names.map((name) => [`${SCHEMA_FOLDER}/${name}`, readFileSync(bundleFile('..', 'schemas', name), 'utf8')]),
  );
}

function pathBetween(folder: string, file: string): string {
  return posix.relative(`/${folder}`, `/${file}`);
}

/** Each of `parts` is a block of lines, or a value to write as YAML. */
function yamlFile(file: string, kind: (typeof SCHEMA_KINDS)[number], parts: (string | object | false)[]): Files {
  const schema = pathBetween(folderOf(file), `${SCHEMA_FOLDER}/${kind}.schema.json`);
  const blocks = parts.flatMap((part) => {
    if (!part) return [];
    return typeof part === 'string' ? part : stringify(part, { lineWidth: 0 });
  });
  return {
    [file]: `# yaml-language-server: $schema=${schema}\n${blocks.map((text) => text.trimEnd()).join('\n\n')}\n`,
  };
}

const SUITE_FOR_STARTER_PROMPT = `cases:
  - id: returns
    turns:
      - user: How long do I have to return an order?
        expected: Orders can be returned within 30 days of delivery.
        assert:
          - notEmpty`;

function suiteForAnyAgent(isJudged: boolean): string {
  return `cases:
  - id: greeting${isJudged ? '\n    criteria:\n      - The reply is polite, and responds to what the user said.' : ''}
    turns:
      - user: Hello! What can you help me with?
        assert:
          - notEmpty`;
}

const NEXT_CASE = `  # Add what your users really ask. A turn with "expected" is scored against it.
  # - id: late-refund
  #   turns:
  #     - user: Where is my refund?
  #       expected: Refunds arrive within five working days.
  #       assert:
  #         - contains: working days`;

const WATCH_ADVICE = `# Without "watch", a change to any file runs this agent. To narrow that, list what it reads beyond this folder.
# watch: [/shared/**]`;

const READY_ADVICE = `  # A pull request needs proof that the service runs its code: a URL whose reply names the deployed commit.
  # ready: /version`;

/** The keys that say how to call the agent, and the starter or adapter, where its file does not exist yet. */
function implementationOf(
  { source, folder, model }: Choices,
  survey: Survey,
): { keys: object; starter: Files; env?: object } {
  const { kind, target, name, framework } = source;
  if (kind === 'http') return { keys: { http: { url: target } }, starter: {} };
  if (kind === 'command' && target) return { keys: { command: target }, starter: {} };
  const adapter = framework && target && name ? adapterFor(framework, target, name, folder, survey) : undefined;
  const made = adapter ?? STARTERS[kind];
  const file = adapter || !target ? posix.join(folder, made.name) : target;
  const written = pathBetween(folder, file);
  const keys = {
    prompt: { prompt: { file: written, model } },
    module: { module: written },
    python: { python: name && !adapter ? `${written}:${name}` : written },
    command: { command: pythonCommand(survey.packageManagersFor(folder)) },
  }[kind];
  return { keys, starter: existsSync(join(survey.root, file)) ? {} : { [file]: made.text }, env: adapter?.env };
}

/** An agent's file, its first suite and any starter; and `greenroom.yaml`, unless the project has one. */
export function agentFiles(choices: Choices, survey: Survey): Files {
  const { source, name, folder, judge } = choices;
  const { kind, target = '' } = source;
  const { keys, starter, env: needed } = implementationOf(choices, survey);
  // Only model keys are passed from `.env` to the agent's code by default, so other keys are listed under `env`.
  const otherKeys =
    kind === 'prompt' || kind === 'http' ? [] : survey.keysAbove(folder).filter((key) => !isModelAccess(key));
  const env = { ...needed, ...Object.fromEntries(otherKeys.map((key) => [key, `\${${key}:-}`])) };
  const isNew = Object.keys(starter).length > 0;
  const read = (written: string): string => survey.read(posix.join(folder, written));
  const params = isNew ? [] : (kindNamed(kind).requiredParams?.(keys, read) ?? []);
  const isJudged = Boolean(judge ?? survey.judge);
  const judgeKeys = judge !== undefined && { judge: { model: judge } };

  return {
    ...(!survey.hasSettings &&
      yamlFile(posix.join(survey.directory, 'greenroom.yaml'), 'project', [
        '# Defaults for every agent. An agent, a suite or a case can set its own.',
        judgeKeys,
        { thresholds: { default: { min: 4 } } },
      ])),
    ...yamlFile(posix.join(folder, 'greenroom.agent.yaml'), 'agent', [
      `${stringify({ name, ...keys }, { lineWidth: 0 })}${kind === 'http' && !isLoopback(target) ? READY_ADVICE : ''}`,
      Object.keys(env).length > 0 && { env },
      survey.hasSettings && judgeKeys,
      !isJudged &&
        '# Without a judge, answers are scored by their word overlap with "expected".\ndimensions: [similarity]',
      kind !== 'prompt' && WATCH_ADVICE,
    ]),
    ...starter,
    ...yamlFile(posix.join(evalsFolder(folder), 'basics.yaml'), 'suite', [
      params.length > 0 &&
        `# The prompt uses these. Give them real values.\n${stringify({ params: Object.fromEntries(params.map((param) => [param, 'example'])) })}`,
      kind === 'prompt' && isNew && isJudged ? SUITE_FOR_STARTER_PROMPT : suiteForAnyAgent(isJudged),
      NEXT_CASE,
    ]),
  };
}
