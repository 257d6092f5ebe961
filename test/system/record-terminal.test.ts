import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'yaml';
import { BUNDLE, NODE, repository, start } from '../support/repository.mjs';

const IN_TERMINAL = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
const AGENT = `export default ({ input }) => { if (input === 'crash') throw new Error('broken'); return 'Got ' + input; };`;
const [CTRL_C, CTRL_D, BACKSPACE] = ['\x03', '\x04', '\x7f'];

/** Types each of `keys` once a prompt is waiting for it. */
async function typeAtPrompts(...keys) {
  const repo = repository({ 'bot/greenroom.agent.yaml': { module: 'agent.mjs' }, 'bot/agent.mjs': AGENT });
  const args = ['-c', IN_TERMINAL, NODE, join(BUNDLE, 'cli.js'), 'record', 'bot'];
  const { child, printed, finished } = start('python3', args, { cwd: repo.root, input: null });
  for (const [index, typed] of keys.entries()) {
    while ((printed().match(/you> |\[Y\/n\]/g) ?? []).length <= index && child.exitCode === null) await sleep(50);
    child.stdin.write(typed);
  }
  const ended = await finished;
  const file = 'bot/evals/recorded.yaml';
  const turns =
    repo.exists(file) && parse(repo.read(file)).cases[0].turns.map(({ user, expected }) => [user, expected]);
  return { ...ended, turns };
}

test('a mistyped command is not sent, a correction is kept, and Ctrl-D saves', async () => {
  const { code, turns, output } = await typeAtPrompts('Hi\r', '/fxi\r', '/fix Hello\r', `Byy${BACKSPACE}e\r`, CTRL_D);
  expect(output).toContain('/fxi cannot be used here');
  expect([code, turns]).toEqual([
    0,
    [
      ['Hi', 'Hello'],
      ['Bye', 'Got Bye'],
    ],
  ]);
});

test('Ctrl-C saves nothing', async () => {
  const { turns, output } = await typeAtPrompts('Hi\r', CTRL_C);
  expect([turns, output]).toEqual([false, expect.stringContaining('Nothing was saved')]);
});

test('when the agent fails, the earlier turns can be kept', async () => {
  const { code, turns } = await typeAtPrompts('Hi\r', 'crash\r', '\r');
  expect([code, turns]).toEqual([3, [['Hi', 'Got Hi']]]);
});
