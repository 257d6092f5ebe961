import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gitIn } from '../../changes/git.js';
import { openWorkspace } from '../../changes/workspace.js';
import { bundleFile } from '../../common/bundle.js';
import { makeScratch } from '../../common/scratch.js';
import { stopSignal } from '../../common/signals.js';
import { renderTerminal } from '../../report/terminal.js';
import { evaluate } from '../../run/evaluate.js';
import { planRun } from '../../run/plan.js';
import { prepareRun } from '../../run/prepare.js';
import { writeOutputs } from '../../store/outputs.js';
import { type CommandDefinition, examples } from '../arguments.js';
import { complain, EXIT_CODES, paint, print, say } from '../console.js';
import { shortPath } from '../finish.js';
import { showProgress } from '../progress.js';

const EDITED_FILE = 'replies.json';
const WORSE_REPLIES = {
  refundIssued: 'Refund sent. It will get there eventually.',
  paymentMethod: 'Order {order} was paid with card {card}.',
};

/** A repository with the example on `main`, and a branch that shortens two of its replies. */
async function makeRepository(root: string): Promise<void> {
  await cp(bundleFile('..', 'examples', 'support'), root, {
    recursive: true,
    filter: (path) => !path.endsWith('.greenroom'),
  });
  // Git accepts /dev/null on Windows too, but does not accept Node's `os.devNull` there.
  const git = gitIn(root, { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' });
  const commit = (message: string): Promise<string> =>
    git([
      '-c',
      'user.name=Greenroom demo',
      '-c',
      'user.email=demo@example.com',
      'commit',
      '--all',
      '--message',
      message,
    ]);
  await git(['init', '--initial-branch=main']);
  await git(['add', '.']);
  await commit('Add the support agent');
  await git(['checkout', '-b', 'shorter-replies']);

  const file = join(root, EDITED_FILE);
  const replies = JSON.parse(await readFile(file, 'utf8'));
  say(`A shop's support agent passes its tests on main. A pull request shortens two replies in ${EDITED_FILE}:\n`);
  for (const [name, worse] of Object.entries(WORSE_REPLIES))
    print(`${paint('red', `  - ${replies[name]}`)}\n${paint('green', `  + ${worse}`)}`);
  await writeFile(file, `${JSON.stringify({ ...replies, ...WORSE_REPLIES }, null, 2)}\n`);
  await commit('Shorten two replies');
}

async function demo({ out }: { out?: string }): Promise<void> {
  const signal = stopSignal();
  const root = join(makeScratch('demo'), 'shop');
  await makeRepository(root);
  print('');

  const plan = await planRun(await openWorkspace({ cwd: root, env: process.env }), { base: { ref: 'main' } });
  const observer = showProgress();
  const results = await evaluate(await prepareRun(plan), { signal, observer });
  observer.end();
  print(renderTerminal(results, paint));
  if (out) await writeOutputs(results, out);

  if (results.verdict !== 'failed' || !results.cases.some(({ change }) => change === 'regressed')) {
    complain('\nThe demo should have found a regression, and did not. Please report this, with the output above.');
    process.exitCode = EXIT_CODES.error;
    return;
  }
  say('\nGreenroom would block this pull request.');
  say('No model took part: the agent is scripted, and was scored by assertions and word overlap (similarity).');
  say(
    out
      ? `The comment and the report are in ${shortPath(out)}.`
      : 'To see the comment and the report, add: --out FOLDER',
  );
}

export const demoCommand: CommandDefinition = (program) =>
  program
    .command('demo')
    .description('watch a regression being caught, with no key and no network')
    .option('--out <folder>', 'also write the results, the comment and the report here')
    .addHelpText('after', examples('greenroom demo --out demo-results'))
    .action(demo);
