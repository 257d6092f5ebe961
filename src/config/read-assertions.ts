import { escapeRegExp } from 'es-toolkit';
import type { Implementation } from '../agents/implementation.js';
import { ASSERTIONS, type Assertion, type AssertionName, assertionNamed } from '../assertions/types.js';
import { asText, mapStrings } from '../common/json.js';
import { repositoryPath } from '../common/paths.js';
import { fill, type Lookup, placeholdersIn } from '../common/template.js';
import { didYouMean } from '../common/text.js';
import type { WrittenAssertion } from './schema/suite.js';
import type { YamlPlace } from './yaml-place.js';

/** An assertion as written, before a case's params or a row's cells are filled in. */
export interface AssertionTemplate {
  assertion: Assertion;
  placeholders: string[];
  /** A schema or module that it names. */
  file?: string;
  place: YamlPlace;
}

const NAMES = Object.keys(ASSERTIONS) as AssertionName[];

async function faultIn({ type, argument }: Assertion, place: YamlPlace): Promise<string | undefined> {
  const readFile = (written: string): string => place.reader.text(repositoryPath(place.file, written));
  const fault = await assertionNamed(type).fault?.(argument, readFile);
  return fault && `"${type}" ${fault}.`;
}

async function readAssertion(
  written: WrittenAssertion,
  position: number,
  place: YamlPlace,
  implementation: Implementation | undefined,
): Promise<AssertionTemplate | undefined> {
  const [type, second] = NAMES.filter((name) => name in written);
  if (!type) return place.report('This assertion does not say what to check. Begin it with a name such as "contains".');
  if (second) return place.at(second).report(`"${type}" and "${second}" are two assertions. Begin each with a dash.`);
  const definition = assertionNamed(type);
  const { weight = 1, ignoreCase, path, step, final } = written;
  const argument: unknown = Reflect.get(written, type);

  if (argument === null && path === undefined)
    return place.report(`"${type}" is empty. Fill it in, in quotes if it begins with #.`);
  if (ignoreCase !== undefined && !definition.takesIgnoreCase)
    return place.at('ignoreCase').report(`"${type}" takes no "ignoreCase". Remove it.`);
  const steps = implementation?.kind === 'steps' ? implementation.steps.map(({ name }) => name) : [];
  if (implementation && step !== undefined && !steps.includes(step)) {
    return place.at('step').report(`The agent has no step "${step}". ${didYouMean(step, steps) || 'Remove "step".'}`);
  }
  const named = definition.file?.(argument);
  const file = named && place.existing(named);
  if (named && (!file || (await place.reader.attempt(file, () => place.reader.text(file))) === undefined))
    return undefined;

  const assertion = { type, position, argument, weight, ignoreCase, path, step, final };
  const placeholders = placeholdersIn(argument);
  const fault = placeholders.length === 0 && (await faultIn(assertion, place));
  return fault ? place.report(fault) : { assertion, placeholders, file, place };
}

/** Undefined when any of them is faulty. */
export async function readAssertions(
  written: WrittenAssertion[] | undefined,
  place: YamlPlace,
  implementation: Implementation | undefined,
): Promise<AssertionTemplate[] | undefined> {
  const templates = await Promise.all(
    (written ?? []).map((one, index) => readAssertion(one, index, place.at('assert', index), implementation)),
  );
  return templates.every((template) => template !== undefined) ? templates : undefined;
}

/** Whether a template has placeholders, and nothing to put in any of them. */
export function isLeftBlank(placeholders: string[], lookup: Lookup): boolean {
  const isBlank = (value: unknown): boolean => value !== undefined && asText(value ?? '').trim() === '';
  return placeholders.length > 0 && placeholders.every((name) => isBlank(lookup(name)));
}

function filledArgument({ assertion: { type, argument } }: AssertionTemplate, lookup: Lookup): unknown {
  // A placeholder that is the whole pattern is used as a regex. Inside a longer pattern, its value is escaped.
  const embedded = assertionNamed(type).isPattern && !/^\{\{[^{}]+\}\}$/.test(asText(argument));
  const escaped: Lookup = (name) => (lookup(name) === undefined ? undefined : escapeRegExp(asText(lookup(name))));
  const applicable = Array.isArray(argument)
    ? argument.filter((item) => !isLeftBlank(placeholdersIn(item), lookup))
    : argument;
  return mapStrings(applicable, (text) => fill(text, embedded ? escaped : lookup));
}

/** A turn's assertions. One whose cells are all empty does not apply. */
export async function fillAssertions(
  templates: AssertionTemplate[],
  lookup: Lookup,
  report: (message: string) => void,
): Promise<Assertion[]> {
  const assertions: Assertion[] = [];
  for (const template of templates) {
    if (template.placeholders.length === 0) assertions.push(template.assertion);
    else if (!isLeftBlank(template.placeholders, lookup)) {
      const assertion = { ...template.assertion, argument: filledArgument(template, lookup) };
      const fault = await faultIn(assertion, template.place);
      if (fault) report(fault);
      assertions.push(assertion);
    }
  }
  if (assertions.length > 0 && assertions.every(({ weight, final }) => weight === 0 && !final)) {
    report('Every assertion on this turn has weight 0, so none counts. Give one a weight.');
  }
  return assertions;
}
