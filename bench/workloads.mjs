import { seededRandom } from '../test/support/random.mjs';
import { repository } from '../test/support/repository.mjs';
import { conversationProject, conversations, monorepo, PROMPT, rowsProject, standIn } from './fixtures.mjs';
import { measure, measureGreenroom, median, sideBySide } from './measure.mjs';
import { peerProjects } from './peer.mjs';

const IN_FLIGHT = 32;
const capped = ['run', '--concurrency', String(IN_FLIGHT)];
const even = conversations(Array(50).fill(4));
const random = seededRandom('lengths');
const uneven = conversations(Array.from({ length: 120 }, () => 1 + Math.floor(14 * random() ** 3)));

/** `name` is a ratio; it must be at least `least`, or at most `most`. */
const ratio = (name, value, bounds = {}) => (Number.isFinite(value) ? [{ name, value, ...bounds }] : []);
const faster = (ours, theirs, least) => ratio('× faster', theirs?.seconds / ours.seconds, { least });

/** The longest chain of dependent calls, or all the waiting spread over the requests in flight. */
function overFloor(ours, cases, latency, inFlight, most) {
  const chain = (Math.max(...cases.map(({ turns }) => turns.length)) + 1) * latency;
  return ratio('× the floor', (1000 * ours.seconds) / Math.max(chain, ours.waitedMs / inFlight), { most });
}

async function replay(peer, cases, options, { times = 3, least, most } = {}) {
  const model = await standIn(options);
  const repo = repository(conversationProject(cases));
  const { ours, theirs } = await sideBySide(
    times,
    () => measureGreenroom(repo, options.maxInFlight ? ['run'] : capped, { model }),
    peer?.(peerProjects.expert(cases), model),
  );
  const shortest = typeof options.latency === 'function' ? options.latency(0) : options.latency;
  return {
    ours,
    theirs,
    ratios: [
      ...faster(ours, theirs, least),
      ...overFloor(ours, cases, shortest, options.maxInFlight ?? IN_FLIGHT, most),
    ],
  };
}

async function rows(peer, count, times) {
  const model = await standIn();
  const repo = repository(rowsProject(count));
  const measureOurs = () => measureGreenroom(repo, capped, { model });
  const measureTheirs = peer?.(peerProjects.rows(count), model);
  if (count === 1) return sideBySide(times, measureOurs, measureTheirs);
  return { ours: await median(times, measureOurs), theirs: await measureTheirs?.() };
}

/** Each takes the peer, if there is one, and returns both tools' measurements and the ratios. */
export const WORKLOADS = {
  async start(peer) {
    const { ours, theirs } = await rows(peer, 1, 21);
    return { ours, theirs, ratios: faster(ours, theirs, 5) };
  },

  async rows(peer) {
    const { ours, theirs } = await rows(peer, 10_000, 3);
    return {
      ours,
      theirs,
      ratios: [...faster(ours, theirs, 10), ...ratio('× the memory', ours.mib / theirs?.mib, { most: 1 / 3 })],
    };
  },

  async conversations(peer) {
    const { ours, theirs, ratios } = await replay(peer, even, { latency: 300 }, { times: 7, least: 2, most: 1.25 });
    // Only its prompts are counted, so it needs no latency.
    const builtIn = peer && (await peer(peerProjects.builtIn(even), await standIn())());
    const prompt = ratio("× the built-in replay's judge prompt", ours.judgePromptBytes / builtIn?.judgePromptBytes, {
      most: 1 / 3,
    });
    return { ours, theirs, ratios: [...ratios, ...ratio(' calls', ours.calls, { most: 250 }), ...prompt] };
  },

  'long-replies': (peer) => replay(peer, even, { latency: (tokens) => 150 + 4 * tokens }),
  throttled: (peer) => replay(peer, even, { latency: 300, maxInFlight: 8 }, { times: 1, most: 1.25 }),
  uneven: (peer) => replay(peer, uneven, { latency: 450 }, { times: 1, most: 1.25 }),
  'uneven-throttled': (peer) => replay(peer, uneven, { latency: 450, maxInFlight: 13 }, { times: 1, most: 1.25 }),

  async 'second-push'(peer) {
    const model = await standIn();
    const repo = repository(conversationProject(even));
    repo.branch('change', { 'bot/prompt.md': `${PROMPT} Be warm.` });
    const push = () => measureGreenroom(repo, ['run', '--base', 'main', '--reuse'], { model });
    await push();
    repo.commit({ 'README.md': 'A second push.' });
    const ours = await median(3, push);
    const cachedRun = peer?.(peerProjects.builtIn(even), model, { cache: true });
    await cachedRun?.();
    const theirs = cachedRun && (await median(3, cachedRun));
    return { ours, theirs, ratios: [...faster(ours, theirs, 2), ...ratio(' calls', ours.calls, { most: 0 })] };
  },

  async monorepo() {
    const repo = repository(monorepo(200, 50_000));
    repo.branch('change', { 'agents/agent-7/prompt.md': `${PROMPT} Be warm.` });
    const status = await median(7, () => measure('git', ['status'], { cwd: repo.root }));
    const startUp = await median(7, () => measureGreenroom(repo, ['plan', '--help']));
    const ours = await median(7, () => measureGreenroom(repo, ['plan', '--base', 'main']));
    return {
      ours,
      ratios: ratio('× (git status + start-up)', ours.seconds / (status.seconds + startUp.seconds), { most: 3 }),
    };
  },

  async growth() {
    const small = await rows(undefined, 10_000, 1);
    const { ours } = await rows(undefined, 100_000, 1);
    return {
      ours,
      ratios: [
        ...ratio('× the time of 10,000 rows', ours.seconds / small.ours.seconds, { most: 12 }),
        ...ratio(' GiB', ours.mib / 1024, { most: 1 }),
      ],
    };
  },
};
