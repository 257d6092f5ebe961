// Runs a recipe under `act`: a push to main, a bad pull request, and its fix. Prints what GitHub held after each.
// `act` contacts outside hosts unless it is prevented, so this runs, fakes included, where there is only loopback.
import { hostedUnderAct } from './act.mjs';
import { cleanUp } from './cleanup.mjs';
import { BAD, bot, DOCS, GOOD } from './hosted.mjs';

try {
  const { hub, act } = await hostedUnderAct(process.argv[2], bot());
  const main = await act(hub.push(DOCS));
  const opened = hub.open(BAD);
  const bad = await act(opened);
  const fixed = await act(hub.update(opened, GOOD));
  const nodes = hub.model.calls.map(({ headers }) => headers['x-stainless-runtime-version']);
  console.log(JSON.stringify({ main, bad, fixed, nodes: [...new Set(nodes)] }));
} finally {
  await cleanUp();
}
