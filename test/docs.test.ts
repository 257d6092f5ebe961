import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { Reader } from '../src/config/reader.js';
import { agentFileSchema } from '../src/config/schema/agent.js';
import { projectFileSchema } from '../src/config/schema/settings.js';
import { caseSchema, suiteFileSchema } from '../src/config/schema/suite.js';
import { YamlFile } from '../src/config/yaml-file.js';
import { YamlPlace } from '../src/config/yaml-place.js';
import { readPage } from './support/markdown-pages.mjs';
import { PROJECT_ROOT } from './support/repository.mjs';

const PAGES = ['.', 'docs'].flatMap((folder) =>
  readdirSync(join(PROJECT_ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)),
);
const pageAt = (path) => readPage(readFileSync(path, 'utf8'));

const turnSchema = caseSchema.shape.turns.element;
const assertionSchema = suiteFileSchema.shape.assert.unwrap().element;
/** What an example may be: a file or a part of one, or a list of such parts. */
const FORMS = [projectFileSchema, agentFileSchema, suiteFileSchema, caseSchema, turnSchema, assertionSchema];
const WORKFLOW_KEYS = ['on', 'jobs', 'permissions', 'uses', 'run', 'runs-on', 'with', 'services'];

const keysOf = (item) => (typeof item === 'string' ? [item] : Object.keys(item ?? {}));

function isWorkflow(value) {
  const keys = [value].flat().flatMap(keysOf);
  return (
    keys.some((key) => WORKFLOW_KEYS.includes(key)) ||
    Array.isArray(value?.steps) ||
    /\$\{\{/.test(JSON.stringify(value))
  );
}

/** The form that knows most of the example's keys; undefined when it is not Greenroom's. */
function formOf(value) {
  if (isWorkflow(value)) return undefined;
  const keys = [value].flat().flatMap(keysOf);
  const known = FORMS.map((form) => keys.filter((key) => key in (form.shape ?? form.out.shape)).length);
  const form = Math.max(...known) > 0 ? FORMS[known.indexOf(Math.max(...known))] : undefined;
  return Array.isArray(value) ? form?.array() : form;
}

/** A block may show several files, each after a comment that names it, or after `---`. */
function faultsInExample(block) {
  return block.split(/^(?:---|# \S+\.ya?ml\b.*)$/m).flatMap((text) => {
    const form = formOf(parse(text));
    const reader = new Reader(PROJECT_ROOT);
    if (form) new YamlPlace(reader, YamlFile.parse('example', text)).parse(form);
    return reader.problems.map(({ line, message }) => `${text.split('\n')[line - 1].trim()} ← ${message}`);
  });
}

function brokenLinks(path, links) {
  return links
    .filter((link) => !/^[a-z]+:/.test(link))
    .filter((link) => {
      const [file, anchor] = link.split('#').map(decodeURIComponent);
      const target = file ? join(dirname(path), file) : path;
      if (!existsSync(target)) return true;
      return anchor !== undefined && target.endsWith('.md') && !pageAt(target).anchors.includes(anchor);
    });
}

describe.each(PAGES)('%s', (page) => {
  const path = join(PROJECT_ROOT, page);
  const { yaml, links } = pageAt(path);

  if (yaml.length > 0) test('has valid examples', () => expect(yaml.flatMap(faultsInExample)).toEqual([]));
  if (links.length > 0) test('has links that resolve', () => expect(brokenLinks(path, links)).toEqual([]));
});

describe('the checks on the manual', () => {
  test.each([
    ['a project', 'budget: { cals: 3 }', 'Unknown key "cals"'],
    ['an agent', 'module: agent.mjs\nwatched: []', 'Did you mean "watch"'],
    ['a suite', 'cases:\n  - turns: []', '"turns" is empty'],
    ['a case in a list', '- id: one\n  turns: [{ usr: Hello }]', 'Did you mean "user"'],
    ['a lone assert', 'assert:\n  - contain: refund', 'Did you mean "contains"'],
    ['a list of assertions', '- isJson\n- { contains: refund, weight: 2 }', 'at most 1'],
    ['a threshold', 'thresholds:\n  accuracy: { max: 4 }', 'does not apply to a score'],
    ['the second of two files', 'repeat: 2\n# evals/faq.yaml\nrepeat: 0', 'at least 1'],
  ])('find a fault in %s', (_, example, fault) => {
    expect(faultsInExample(example).join('\n')).toContain(fault);
  });

  test('leave workflows alone', () => {
    expect(faultsInExample('- name: Evaluate\n  uses: OWNER/greenroom@v1')).toEqual([]);
  });

  test('find a missing page and a missing anchor', () => {
    const { links } = readPage('[a](reference.md#limits) [b](reference.md#nothing) ![c](nothing.png) [d](#settings)');

    expect(brokenLinks(join(PROJECT_ROOT, 'docs/reference.md'), links)).toEqual([
      'reference.md#nothing',
      'nothing.png',
    ]);
  });
});
