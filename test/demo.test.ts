import { Repository, scratchFolder } from './support/repository.mjs';

test('the demo shows a regression with no key, says that no model took part, and exits 0', async () => {
  const folder = new Repository(scratchFolder());
  const { code, output, cases, file } = folder.withOutputs(await folder.greenroom(['demo', '--out', 'out']), 'out');

  expect(code).toBe(0);
  expect(output).toContain('No model took part');
  expect(cases['late-refund']).toMatchObject({ status: 'failed', change: 'regressed' });
  expect(cases['off-topic']).toMatchObject({ status: 'passed', change: 'unchanged' });
  expect(file('comment.md')).toContain('### ❌ Greenroom: 2 regressions in `support`');
});
