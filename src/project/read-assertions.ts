import type { Body } from '../agents/body.js';
import { ASSERTIONS, type Assertion, type AssertionName, assertionNamed } from '../assertions/types.js';
import { asText, mapStrings } from '../common/json.js';
import { repositoryPath } from '../common/paths.js';
import { fill, type Lookup, placeholdersIn } from '../common/template.js';
import { didYouMean, escapeForPattern } from '../common/text.js';
import type { WrittenAssertion } from './schema/suite.js';
import type { Site } from './site.js';

/** An assertion as written, before a case's params or a row's cells are filled in. */
export interface AssertionTemplate {
  assertion: Assertion;
  placeholders: string[];
  /** A schema or module that it names. */
  file?: string;
  site: Site;
}

const NAMES = Object.keys(ASSERTIONS) as AssertionName[];

async function faultIn({ type, argument }: Assertion, site: Site): Promise<string | undefined> {
  const readFile = (written: string): string => site.reader.text(repositoryPath(site.file, written));
  const fault = await assertionNamed(type).fault?.(argument, readFile);
  return fault && `"${type}" ${fault}.`;
}

async function readAssertion(
  written: WrittenAssertion,
  position: number,
  site: Site,
  body: Body | undefined,
): Promise<AssertionTemplate | undefined> {
  const [type, second] = NAMES.filter((name) => name in written);
  if (!type) return site.report('This assertion does not say what to check. Begin it with a name such as "contains".');
  if (second) return site.at(second).report(`"${type}" and "${second}" are two assertions. Begin each with a dash.`);
  const definition = assertionNamed(type);
  const { weight = 1, ignoreCase, path, step, final } = written;
  const argument: unknown = Reflect.get(written, type);

  if (argument === null && path === undefined)
    return site.report(`"${type}" is empty. Fill it in, in quotes if it begins with #.`);
  if (ignoreCase !== undefined && !definition.takesIgnoreCase)
    return site.at('ignoreCase').report(`"${type}" takes no "ignoreCase". Remove it.`);
  const steps = body?.kind === 'steps' ? body.steps.map(({ name }) => name) : [];
  if (body && step !== undefined && !steps.includes(step)) {
    return site.at('step').report(`The agent has no step "${step}". ${didYouMean(step, steps) || 'Remove "step".'}`);
  }
  const named = definition.file?.(argument);
  const file = named && site.existing(named);
  if (named && (!file || (await site.reader.attempt(file, () => site.reader.text(file))) === undefined))
    return undefined;

  const assertion = { type, position, argument, weight, ignoreCase, path, step, final };
  const placeholders = placeholdersIn(argument);
  const fault = placeholders.length === 0 && (await faultIn(assertion, site));
  return fault ? site.report(fault) : { assertion, placeholders, file, site };
}

/** Undefined when any of them is faulty. */
export async function readAssertions(
  written: WrittenAssertion[] | undefined,
  site: Site,
  body: Body | undefined,
): Promise<AssertionTemplate[] | undefined> {
  const templates = await Promise.all(
    (written ?? []).map((one, index) => readAssertion(one, index, site.at('assert', index), body)),
  );
  return templates.every((template) => template !== undefined) ? templates : undefined;
}

/** Whether a template has placeholders, and nothing to put in any of them. */
export function isLeftBlank(placeholders: string[], lookup: Lookup): boolean {
  const isBlank = (value: unknown): boolean => value !== undefined && asText(value ?? '').trim() === '';
  return placeholders.length > 0 && placeholders.every((name) => isBlank(lookup(name)));
}

function filledArgument({ assertion: { type, argument } }: AssertionTemplate, lookup: Lookup): unknown {
  // A cell on its own is a pattern; inside one, it is text to find.
  const embedded = assertionNamed(type).isPattern && !/^\{\{[^{}]+\}\}$/.test(asText(argument));
  const escaped: Lookup = (name) => (lookup(name) === undefined ? undefined : escapeForPattern(asText(lookup(name))));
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
      const fault = await faultIn(assertion, template.site);
      if (fault) report(fault);
      assertions.push(assertion);
    }
  }
  if (assertions.length > 0 && assertions.every(({ weight, final }) => weight === 0 && !final)) {
    report('Every assertion on this turn has weight 0, so none counts. Give one a weight.');
  }
  return assertions;
}
