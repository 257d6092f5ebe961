import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ask, ECHO, moduleAgent } from '../support/projects.mjs';
import { PROJECT_ROOT, repository, start } from '../support/repository.mjs';
import { serveProject, TOKEN } from '../support/service.mjs';

const [, script] = /```bash\n(.*?)```/s.exec(readFileSync(join(PROJECT_ROOT, 'docs/service.md'), 'utf8'));
const good = ask('good', 'yes', { expected: 'yes' });
const { origin, project } = await serveProject(
  repository({
    ...moduleAgent(ECHO, [good], { dimensions: ['similarity'] }),
    'bot/evals/mixed.yaml': { cases: [good, ask('bad', 'no', { expected: 'yes' })] },
  }),
);

test.each([
  ['main', 0, /^good: passed\n$/],
  ['mixed', 1, /bad: failed.*"answer": "no".*"expected": "yes".*"score": 1/s],
  ['absent', 2, /There is no suite/],
])("the manual's curl script, on the suite %s, exits with %d", async (suite, expected, printed) => {
  const env = { GREENROOM_URL: origin, GREENROOM_TOKEN: TOKEN };
  const { code, stdout, stderr } = await start('bash', ['-c', script, 'evaluate.sh', project, 'bot', suite], { env })
    .finished;

  expect([code, stdout || stderr]).toEqual([expected, expect.stringMatching(printed)]);
});
