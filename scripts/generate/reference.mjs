import * as z from 'zod';
import { commandSections } from './commands.mjs';
import { code, table } from './markdown.mjs';
import { toJsonSchema } from './schemas.mjs';

const TYPE_WORDS = {
  string: 'text',
  number: 'number',
  integer: 'whole number',
  boolean: '`true` or `false`',
  array: 'list',
  object: 'map',
};

const LIMIT_WORDS = {
  yamlBytes: 'Size of a YAML file',
  yamlValues: 'Keys and values in a YAML file',
  yamlDepth: 'Levels of nesting in a YAML file',
  yamlAliasExpansions: 'Values that the aliases of a YAML file expand to',
  dataBytes: 'Size of a dataset (a workbook also unpacked), snapshot, prompt or other named file',
  jsonDatasetBytes: 'Size of a dataset that is one JSON list',
  rows: 'Rows in a dataset',
  columns: 'Columns in a dataset',
  cells: 'Cells in a dataset',
  turns: 'Turns in a case',
  answerBytes: "Size of an agent's reply",
  conversationBytes: "Size of an agent's replies in one conversation",
  httpReplyBytes: 'Size of a reply from a model or an HTTP agent, as sent',
  toolRounds: 'Rounds of tool calls in one turn of a prompt agent',
  patternMs: 'Time for one regular expression on one answer',
  runBytes: "Size of the agents' replies in one run, at which it stops",
  resultsBytes: 'Size of a `results.json` that is read back',
};

function typeOf(schema) {
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(' or ');
  if (schema.enum) return schema.enum.map(code).join(' or ');
  if ('const' in schema) return code(schema.const);
  return (
    [schema.type ?? []]
      .flat()
      .map((type) => TYPE_WORDS[type])
      .join(' or ') || 'any'
  );
}

/** A row for every key at any depth. The keys in `elsewhere` have tables of their own, and are left out. */
function keyRows(schema, elsewhere, path = '') {
  if (schema.items) return keyRows(schema.items, elsewhere, `${path}[]`);
  if (schema.additionalProperties) return keyRows(schema.additionalProperties, elsewhere, `${path}.NAME`);
  return Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => {
    const name = path ? `${path}.${key}` : key;
    if (elsewhere.includes(name)) return [];
    const type = `${typeOf(inner)}${schema.required?.includes(key) ? ', required' : ''}`;
    return [[code(name), type, inner.description], ...(key === 'assert' ? [] : keyRows(inner, elsewhere, name))];
  });
}

function keyTable(validator, elsewhere = []) {
  return table(['Key', 'Value', 'Meaning'], keyRows(toJsonSchema(validator), elsewhere));
}

function fileSections({ settingsShape, projectFileSchema, agentFileSchema, suiteFileSchema, KINDS }) {
  const settings = Object.keys(settingsShape);
  const kindKeys = Object.values(KINDS).flatMap(({ schema }) => Object.keys(schema.shape));
  const within = (path, keys) => keys.map((key) => `${path}.${key}`);
  return [
    '## Settings',
    'These cascade from `greenroom.yaml` through agent and suite to case, and the nearest wins. See [configuration](configuration.md).',
    keyTable(z.object(settingsShape)),
    '## greenroom.yaml',
    'The [settings](#settings), and:',
    keyTable(projectFileSchema, settings),
    '## greenroom.agent.yaml',
    `The [settings](#settings), and the keys below. An agent has exactly one of ${Object.keys(KINDS).map(code).join(', ')} and \`steps\`. A step takes the keys of those kinds too. See [agents](agents.md).`,
    keyTable(agentFileSchema, [...settings, ...within('steps.NAME', kindKeys)]),
    '## Suites',
    'Each `evals/*.yaml` beside an agent. A suite and each of its cases take the [settings](#settings), and:',
    keyTable(suiteFileSchema, [...settings, ...within('cases[]', settings)]),
  ];
}

function assertionSections(source) {
  const rows = Object.entries(source.ASSERTIONS).map(([name, { argument, takesIgnoreCase }]) => [
    code(name),
    argument instanceof z.ZodLiteral ? 'none' : typeOf(toJsonSchema(argument)),
    `${argument.description}${takesIgnoreCase ? ' Takes `ignoreCase`.' : ''}`,
  ]);
  return [
    '## Assertions',
    'Each item of an `assert` list has one of these. One without a value is written as its bare name. See [assertions](assertions.md).',
    table(['Assertion', 'Value', 'Holds when'], rows),
    'Beside it, an item may have:',
    keyTable(z.object(source.assertionOptions)),
  ];
}

function dimensionSections({ BUILT_IN_DIMENSIONS, CUSTOM_SCALE, SIMILARITY }) {
  return [
    '## Dimensions',
    'A turn with `expected` is scored from 1 to 5 on each dimension in force.',
    table(
      ['Dimension', 'What the judge is told'],
      [
        ...Object.entries(BUILT_IN_DIMENSIONS).map(([name, instruction]) => [code(name), instruction]),
        ['Your own', `Your instruction, then: ${CUSTOM_SCALE}`],
        [code(SIMILARITY), 'Nothing: it is the word overlap with `expected`, and needs no model.'],
      ],
    ),
  ];
}

function limitSections({ LIMITS, mebibytes }) {
  const rows = Object.entries(LIMITS).map(([name, limit]) => {
    const amount = `${limit.toLocaleString('en-US')}${name.endsWith('Ms') ? ' ms' : ''}`;
    return [LIMIT_WORDS[name] ?? code(name), name.endsWith('Bytes') ? mebibytes(limit) : amount];
  });
  return [
    '## Limits',
    'Input past one of these is refused. See [limits](limits.md).',
    table(['What', 'At most'], rows),
  ];
}

export async function referencePage(source) {
  const sections = [
    ...fileSections(source),
    ...assertionSections(source),
    ...dimensionSections(source),
    ...limitSections(source),
    '## Commands',
    'Exit codes: 0 passed, 1 failed, 2 bad usage or configuration, 3 could not be evaluated. See [the command line](command-line.md).',
    ...(await commandSections(source)),
  ];
  const titles = sections.filter((block) => block.startsWith('## ')).map((heading) => heading.slice(3));
  const blocks = [
    '<!-- Generated from the source by "npm run generate". -->',
    '# Reference',
    titles.map((title) => `[${title}](#${title.toLowerCase().replaceAll('.', '')})`).join(' · '),
    'In a key, `NAME` is a name that you choose, and `[]` an item of a list.',
    ...sections,
  ];
  return `${blocks.join('\n\n')}\n`;
}
