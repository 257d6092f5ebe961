import type { Implementation, KindImplementation, Step, Workflow } from '../agents/implementation.js';
import { commandOf, stepReference } from '../agents/implementation.js';
import { KINDS, type KindName, kindNamed } from '../agents/kinds.js';
import { placeholdersIn } from '../common/template.js';
import { didYouMean } from '../common/text.js';
import type { WrittenAgent, WrittenStep } from './schema/agent.js';
import type { YamlPlace } from './yaml-place.js';

/** An implementation, with what it needs from the repository and from each case. */
export interface ReadImplementation<T extends Implementation = Implementation> {
  implementation: T;
  files: string[];
  usedAgents: string[];
  requiredParams: string[];
}

/** Finds the agent that a step names. Undefined after reporting why it cannot be used. */
export type AgentFinder = (name: string, place: YamlPlace) => Promise<ReadImplementation | undefined>;

const KIND_NAMES = Object.keys(KINDS) as KindName[];
const STEP_BUILT_INS = ['input', 'now'];

function chooseKind<Other extends string>(
  written: object,
  other: Other,
  place: YamlPlace,
): KindName | Other | undefined {
  const choices = [...KIND_NAMES, other];
  const [first, second] = choices.filter((name) => name in written);
  if (!first) return place.report(`Say how to call it, with one of: ${choices.join(', ')}.`);
  if (second) return place.at(second).report(`It has both "${first}" and "${second}". Keep one.`);
  for (const name of KIND_NAMES.filter((kind) => kind !== first)) {
    const stray = Object.keys(KINDS[name].schema.shape).find((key) => key in written);
    if (stray) return place.at(stray).report(`"${stray}" goes with "${name}" only. Remove it.`);
  }
  return first;
}

async function readKind(
  name: KindName,
  written: object,
  env: KindImplementation['env'],
  place: YamlPlace,
): Promise<ReadImplementation | undefined> {
  const kind = kindNamed(name);
  const spec = kind.schema.parse(written);
  const traits = kind.traits(spec);
  const files: string[] = [];
  const texts = new Map<string, string>();
  for (const [key, path] of Object.entries(traits.files ?? {})) {
    if (path === undefined) continue;
    const file = place.at(...key.split('.')).existing(path);
    const text = file && (await place.reader.attempt(file, () => place.reader.text(file)));
    if (file === undefined || text === undefined) return undefined;
    files.push(file);
    texts.set(path, text);
  }
  const mentioned = place.reader.filesInCommand(place.file, commandOf(traits) ?? '');
  return {
    implementation: { ...traits, kind: name, spec, file: place.file, env },
    files: [...files, ...mentioned],
    usedAgents: [],
    requiredParams: kind.requiredParams?.(spec, (path) => texts.get(path) ?? '') ?? [],
  };
}

async function readStep(
  [name, written]: [string, WrittenStep],
  workflow: WrittenAgent,
  place: YamlPlace,
  findAgent: AgentFinder,
): Promise<(Omit<ReadImplementation, 'implementation'> & { step: Step }) | undefined> {
  if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(name))
    return place.report(`A step's name is made of letters, digits and dashes. Rename "${name}".`);
  const kind = chooseKind(written, 'agent', place);
  if (!kind) return undefined;
  if (kind === 'agent' && written.env)
    return place.at('env').report('A step that is another agent uses that agent\'s "env". Remove this one.');
  const read =
    kind === 'agent'
      ? await findAgent(written.agent ?? '', place.at('agent'))
      : await readKind(kind, written, { ...workflow.env, ...written.env }, place);
  if (!read) return undefined;

  const { input = '{{input}}', params = {}, sut = false } = written;
  const placeholders = placeholdersIn([input, params]);
  const needs = [...new Set(placeholders.flatMap((placeholder) => stepReference(placeholder)?.step ?? []))];
  const stepNames = Object.keys(workflow.steps ?? {});
  const unknown = needs.find((needed) => !stepNames.includes(needed));
  if (unknown) return place.at('input').report(`There is no step "${unknown}". ${didYouMean(unknown, stepNames)}`);
  const requiredParams = [
    ...placeholders.filter((placeholder) => !stepReference(placeholder) && !STEP_BUILT_INS.includes(placeholder)),
    ...read.requiredParams.filter((param) => !Object.hasOwn(params, param)),
  ];
  return { ...read, requiredParams, step: { name, implementation: read.implementation, input, params, needs, sut } };
}

function inDependencyOrder(steps: Step[], place: YamlPlace): Step[] | undefined {
  const ordered = new Map<string, Step>();
  while (ordered.size < steps.length) {
    const waiting = steps.filter(({ name }) => !ordered.has(name));
    const ready = waiting.filter(({ needs }) => needs.every((needed) => ordered.has(needed)));
    if (ready.length === 0) {
      return place.report(
        `These steps wait for each other in a cycle: ${waiting.map(({ name }) => name).join(', ')}. Remove a {{steps.…}} from one.`,
      );
    }
    for (const step of ready) ordered.set(step.name, step);
  }
  return [...ordered.values()];
}

async function readWorkflow(
  written: WrittenAgent,
  place: YamlPlace,
  findAgent: AgentFinder,
): Promise<ReadImplementation<Workflow> | undefined> {
  const entries = Object.entries(written.steps ?? {});
  const names = entries.map(([name]) => name);
  const output = written.output ?? names.at(-1);
  if (output === undefined) return place.at('steps').report('"steps" is empty. Add a step.');
  if (!names.includes(output))
    return place.at('output').report(`There is no step "${output}". ${didYouMean(output, names)}`);

  const parts = [];
  for (const entry of entries) parts.push(await readStep(entry, written, place.at('steps', entry[0]), findAgent));
  if (!parts.every((part) => part !== undefined)) return undefined;
  const anyMarked = parts.some(({ step }) => step.sut);
  const marked = parts.map(({ step }) => ({ ...step, sut: step.sut || !anyMarked }));
  const steps = inDependencyOrder(marked, place.at('steps'));
  return (
    steps && {
      implementation: { kind: 'steps', steps, output },
      files: parts.flatMap(({ files }) => files),
      usedAgents: parts.flatMap(({ usedAgents }) => usedAgents),
      requiredParams: parts.flatMap(({ requiredParams }) => requiredParams),
    }
  );
}

export async function readImplementation(
  written: WrittenAgent,
  place: YamlPlace,
  findAgent: AgentFinder,
): Promise<ReadImplementation | undefined> {
  const kind = chooseKind(written, 'steps', place);
  if (kind === 'steps') return readWorkflow(written, place, findAgent);
  if (written.output !== undefined) return place.at('output').report('"output" goes with "steps" only. Remove it.');
  return kind && readKind(kind, written, written.env ?? {}, place);
}
