import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT, Repository, repository, start } from '../support/repository.mjs';

const project = new Repository(PROJECT_ROOT);
const workflows = ['examples/workflows', '.github/workflows'].flatMap((folder) =>
  readdirSync(project.path(folder)).map((name) => join(folder, name)),
);

/** As a local action, its inputs and outputs are checked against action.yml. */
function lint(workflow) {
  const { root } = repository({
    'action.yml': project.read('action.yml'),
    'dist/action.js': '',
    'dist/post.js': '',
    '.github/workflows/linted.yml': workflow.replaceAll('OWNER/greenroom@v1', './'),
  });
  return start('actionlint', [], { cwd: root }).finished;
}

test.each(workflows)('%s passes actionlint', async (file) => {
  expect(await lint(project.read(file))).toMatchObject({ code: 0, output: '' });
});

test('an input that the Action lacks is found', async () => {
  const { output } = await lint(project.read('examples/workflows/matrix.yml').replace('mode: plan', 'mood: plan'));
  expect(output).toContain('input "mood" is not defined');
});
