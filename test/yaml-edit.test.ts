import fc from 'fast-check';
import { stringify } from 'yaml';
import { editYaml } from '../src/authoring/yaml-edit.js';
import { YamlFile } from '../src/config/yaml-file.js';

const SUITE = `# Refunds
params: {tier: 'gold', zip: 007}   # shared

cases:
    # The usual one
    - id: late   # keep
      turns:
          - user: "Where is it?"
            expected: |
                On its way.

            baseline: { tokens: 412, ms: 1800 }  # measured

    - id: early
      turns: [{ user: Hi }]
      # more to come
# The end
`;
const turn = ['cases', 0, 'turns', 0];

describe.each([
  ['a clean file', (text) => text],
  ['CRLF and a byte-order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['no last line break', (text) => text.trimEnd()],
])('with %s', (_, saved) => {
  test.each([
    ['keeps quotes', { set: ['params', 'tier'], to: 'silver' }, "'gold'", "'silver'"],
    ['adds to a flow map', { set: ['params', 'a'], to: 'x, y' }, '007}', '007, a: "x, y"}'],
    ['changes only what differs', { set: [...turn, 'baseline'], to: { tokens: 9, ms: 1800 } }, '412', '9'],
    [
      'replaces a block of text',
      { set: [...turn, 'expected'], to: 'Sent.' },
      '|\n                On its way.',
      'Sent.',
    ],
    [
      'keeps a comment on its line',
      { set: ['cases', 0, 'id'], to: 'a\nb' },
      'late   # keep',
      '|-   # keep\n          a\n          b',
    ],
    ['creates parents', { set: ['judge', 'model'], to: 'm' }, 'to come\n', 'to come\njudge: { model: m }\n'],
    ['appends', { append: ['cases'], items: [{ id: 'new' }] }, 'to come\n', 'to come\n\n    - id: new\n'],
    ['appends in flow style', { append: ['cases', 1, 'turns'], items: [{ user: 'a' }] }, 'Hi }', 'Hi }, { user: a }'],
    ['removes the key beside a dash', { remove: ['cases', 1, 'id'] }, 'id: early\n      ', ''],
    ['removes from a flow map', { remove: ['params', 'tier'] }, "tier: 'gold', ", ''],
    ['removes an item', { remove: ['cases', 1] }, '\n\n    - id: early\n      turns: [{ user: Hi }]', ''],
    ['removes nothing that is not there', { remove: ['a', 'b'] }, '', ''],
  ])('%s', (_, edit, from, to) => {
    expect(editYaml(saved(SUITE), [edit])).toBe(saved(SUITE.replace(from, to)));
  });
});

test('fills an empty file, an empty key and an empty list', () => {
  const edit = { append: ['cases'], items: [{ id: 'a' }] };
  for (const start of ['', 'cases:\n', 'cases: []\n'])
    expect(editYaml(`# Note\n${start}`, [edit])).toBe('# Note\ncases:\n  - id: a\n');
});

test('edits one user of an anchor, but refuses to change them all', () => {
  const text = 'a: &shared { k: 1 }\nb: *shared\nc:\n  <<: *shared\n';
  expect(editYaml(text, [{ set: ['b', 'k'], to: 2 }])).toBe(text.replace('b: *shared', 'b: { k: 2 }'));
  expect(editYaml(text, [{ set: ['c', 'k'], to: 2 }])).toBe(`${text}  k: 2\n`);
  expect(() => editYaml(text, [{ set: ['a', 'k'], to: 2 }])).toThrow(/anchor/);
});

test('turns any value into any other, in any layout', () => {
  const pieces = [
    'a',
    ' ',
    '\n',
    '#',
    ': ',
    '- ',
    '"',
    "'",
    '{{',
    ',',
    ']',
    '007',
    '\t',
    '\r',
    'é',
    '---',
    '\u00a0',
    '\0',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(''));
  const key = fc.constantFrom('a', 'b', 'c', 'd e', '1');
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, text, fc.constantFrom(null, true, 1.5), tie('map'), tie('list')),
    list: fc.array(tie('value'), { maxLength: 3 }),
    map: fc.dictionary(key, tie('value'), { maxKeys: 4, noNullPrototype: true }),
  }));
  const layout = fc.record({
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom('any', 'flow'),
  });
  fc.assert(
    fc.property(map, map, layout, (before, after, options) => {
      const to = { ...after, card: 4111111111111111 };
      const edited = editYaml(`# top\n${stringify(before, options)}# end\n`, [{ set: [], to }]);
      expect(YamlFile.parse('', edited).value).toEqual(to);
      expect(edited).toMatch(/^# top\n.*# end\n$/s);
    }),
    { numRuns: 300, seed: 1 },
  );
});
