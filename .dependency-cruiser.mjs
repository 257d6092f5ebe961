// A folder of src/ may import only from the rows below its own. docs/architecture.md says what each is for.
const LAYERS = [
  ['cli', 'action', 'ui'],
  ['studio', 'github'],
  ['authoring', 'analysis', 'store'],
  ['run'],
  ['base', 'scoring', 'conversation'],
  ['changes'],
  ['config'],
  ['assertions'],
  ['agents'],
  ['model', 'report'],
  ['verdict', 'secrets'],
  ['results'],
  ['common'],
];

const within = (folders) => `^src/(${folders.join('|')})/`;
const rule = (name, from, to) => ({ name, severity: 'error', from, to });
const onlyIn = (folders, packages) =>
  rule(
    `only-${folders.join('-and-')}-may-use-this`,
    { path: '^src/', pathNot: within(folders) },
    { path: `node_modules/(${packages})/` },
  );

export default {
  forbidden: [
    rule('no-circles', {}, { circular: true }),
    ...LAYERS.flatMap((row, index) =>
      row.map((folder) =>
        rule(
          'imports-point-down',
          { path: within([folder]) },
          { path: '^src/', pathNot: within([folder, ...LAYERS.slice(index + 1).flat()]) },
        ),
      ),
    ),
    rule('every-folder-has-a-layer', { path: '^src/[^/]+/', pathNot: within(LAYERS.flat()) }, {}),
    rule('no-input-or-output', { path: within(['results', 'verdict', 'report', 'ui']) }, { dependencyTypes: ['core'] }),
    onlyIn(['model'], 'openai'),
    onlyIn(['action', 'github'], '@actions|@octokit'),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
