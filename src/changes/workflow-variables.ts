import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, difference, isEqual, partition, uniq } from 'es-toolkit';
import { parseDocument } from 'yaml';
import { kindsIn, processesIn } from '../agents/implementation.js';
import { cached, isRecord } from '../common/collections.js';
import type { Variables } from '../common/processes.js';
import type { AgentConfig } from '../config/project.js';
import type { Environment } from '../secrets/environment.js';
import { referencesIn } from '../secrets/environment.js';
import { isCredential } from '../secrets/recognise.js';
import { orNothing } from './git.js';
import type { Repository } from './repository.js';
import type { Tree } from './tree.js';

/**
 * The variables that workflows set. A pull request can change an agent by editing one, as much as by editing a prompt.
 */

export const WORKFLOW_FILE = /^\.github\/(workflows|actions)\/.+\.ya?ml$/;
const ADDRESS = /^https?:\/\//;
const EXPRESSION = '${{';
// These are the same for head and base, whatever the pull request does.
const FROM_OUTSIDE = /^\$\{\{\s*(secrets|vars|github|runner)\.[\w.-]+\s*\}\}$/;
const DIFFERS_BY_RUN = /\b(github|runner|job|steps|needs)\.|GITHUB_ENV/;

/** What is written for each name, in every place that sets it. */
type Assignments = Map<string, string[]>;

/** A variable that a change sets differently. */
export interface VariableChange {
  name: string;
  /** What base would be given, if that is not today's value. `value` is undefined where base leaves it unset. */
  onBase?: { value: string | undefined } | 'unknown';
}

/** An expression is followed by whatever it may be computed from, so that an edit there shows as another value. */
function assignmentsIn(texts: string[]): Assignments {
  const found: Assignments = new Map();
  for (const text of texts) {
    // Without a schema, `1.10` and `true` stay as they are typed.
    const [, workflow] = attempt(() => parseDocument(text, { schema: 'failsafe' }).toJS());
    const visit = (node: unknown, inherited: unknown): void => {
      if (Array.isArray(node)) for (const item of node) visit(item, inherited);
      if (!isRecord(node)) return;
      const { env, run, strategy = inherited } = node;
      for (const [name, written] of Object.entries(isRecord(env) ? env : {})) {
        const value = String(written ?? '');
        const isComputed = value.includes(EXPRESSION) && !FROM_OUTSIDE.test(value);
        const source = /\b(env|inputs|steps|needs)\./.test(value) ? workflow : value.includes('matrix.') && strategy;
        cached(found, name, () => []).push(isComputed ? `${value}\0${JSON.stringify(source)}` : value);
      }
      if (typeof run === 'string' && run.includes('GITHUB_ENV'))
        for (const [, name = ''] of run.matchAll(/(\w+)(?:=|<<)/g))
          cached(found, name, () => []).push(`${EXPRESSION} GITHUB_ENV }}\0${run}`);
      for (const child of Object.values(node)) visit(child, strategy);
    };
    visit(workflow, undefined);
  }
  return found;
}

function runsGreenroom(file: string, text: string, { GITHUB_WORKFLOW_REF: running = '' }: Variables): boolean {
  return /greenroom/i.test(file + text) || running.includes(`/${file}@`);
}

function textIn({ root }: Tree, file: string): string {
  return existsSync(join(root, file)) ? readFileSync(join(root, file), 'utf8') : '';
}

/** The names that a tree's Greenroom workflows set, except those whose value is new in every run. */
export function workflowVariableNames(tree: Tree, variables: Variables): Set<string> {
  const texts = tree.files
    .filter((file) => WORKFLOW_FILE.test(file))
    .map((file) => ({ file, text: textIn(tree, file) }))
    .flatMap(({ file, text }) => (runsGreenroom(file, text, variables) ? text : []));
  const isSteady = (values: string[]): boolean =>
    !values.some((value) => DIFFERS_BY_RUN.test(value.split('\0')[0] ?? ''));
  return new Set([...assignmentsIn(texts)].flatMap(([name, values]) => (isSteady(values) ? name : [])));
}

function valueOnBase(before: string[], after: string[], today: string | undefined): VariableChange['onBase'] {
  const comesFromWorkflow =
    today === undefined ? after.length === 0 : after.some((value) => value === today || value.includes(EXPRESSION));
  if (!comesFromWorkflow) return undefined;
  const gone = difference(before, after);
  const [value, another] = uniq(gone.length > 0 ? gone : before);
  return another !== undefined || value?.includes(EXPRESSION) ? 'unknown' : { value };
}

/** `referenced` are the names that the project reads as `${NAME}`. Any workflow that sets one of them counts. */
export async function changedVariables(
  { repository, tree, environment }: { repository: Repository; tree: Tree; environment: Environment },
  { commit, changed }: { commit: string; changed: string[] },
  referenced: string[],
): Promise<VariableChange[]> {
  const { variables } = environment;
  const texts = { before: [] as string[], after: [] as string[] };
  for (const file of changed.filter((one) => WORKFLOW_FILE.test(one))) {
    const before = await orNothing(repository.git(['cat-file', 'blob', `${commit}:${file}`]));
    const after = textIn(tree, file);
    const both = `${before}\n${after}`;
    if (!runsGreenroom(file, both, variables) && !referenced.some((name) => both.includes(name))) continue;
    if (before !== undefined) texts.before.push(before);
    texts.after.push(after);
  }
  // The change that adds the workflow has no earlier values to go by.
  if (texts.before.length === 0) return [];
  const [before, after] = [assignmentsIn(texts.before), assignmentsIn(texts.after)];
  const names = uniq([...before.keys(), ...after.keys()]).filter((name) => !isEqual(before.get(name), after.get(name)));
  // Another key for the same service changes no answer.
  const [keys, others] = partition(
    names,
    (name) => variables[name] !== undefined && isCredential(name, variables[name]),
  );
  return others.map((name) => {
    const onBase = valueOnBase(before.get(name) ?? [], after.get(name) ?? [], variables[name]);
    // Today's key must not go to an address that it was never meant for, such as a client's default.
    const movesKey =
      typeof onBase === 'object' && ADDRESS.test(variables[name] ?? '') && (keys.length > 0 || !onBase.value);
    return { name, onBase: movesKey ? 'unknown' : onBase };
  });
}

/** The names that an agent's own settings read. */
export function variablesNamedBy({ implementation }: AgentConfig): string[] {
  const callsModel = kindsIn(implementation).some(({ prompt }) => prompt && prompt.baseUrl === undefined);
  return [...referencesIn(implementation), ...(callsModel ? ['OPENAI_BASE_URL'] : [])];
}

/** A process inherits every variable, so it may read any. */
export function readsVariable(agent: AgentConfig, name: string): boolean {
  return processesIn(agent.implementation).length > 0 || variablesNamedBy(agent).includes(name);
}
