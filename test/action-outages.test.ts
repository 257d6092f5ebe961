import PQueue from 'p-queue';
import { REFUSAL } from './support/fake-github.mjs';
import { BAD, DOCS, GOOD, hosted } from './support/hosted.mjs';

const SERVER_ERROR = [500, { message: 'Server Error' }];
const SET_STATUS = 'POST /statuses/{sha}';

function afterItsEffect(reply) {
  return (handle) => {
    handle();
    return reply;
  };
}

/** Each fails one request once, except the outage, which lasts from that request on for its whole route. */
const FAULTS = {
  403: () => REFUSAL,
  429: () => [429, { message: 'You have exceeded a secondary rate limit' }, { 'retry-after': '1' }],
  500: afterItsEffect(SERVER_ERROR),
  'a dropped connection': afterItsEffect('drop'),
  'an outage': () => SERVER_ERROR,
};

/** The route, and which request to it this is. */
function placeOf(request, requests) {
  return `${request.route} #${requests.filter(({ route }) => route === request.route).indexOf(request) + 1}`;
}

describe.each([
  ['passing', GOOD, 0, 'success'],
  ['failing', BAD, 1, 'failure'],
])('a %s pull request', (_, change, code, state) => {
  const plans = new Map();
  const places = [];
  let hub: Awaited<ReturnType<typeof hosted>>;

  beforeAll(async () => {
    hub = await hosted();
    await hub.run(hub.push(DOCS));
    const { requests } = await hub.run(hub.open(change));
    places.push(...requests.map((request) => placeOf(request, requests)));
    hub.github.intercept = (request, handle) => {
      const plan = plans.get(request.headers.authorization);
      plan.requests.push(request);
      if (placeOf(request, plan.requests) === plan.place) plan.route = request.route;
      else if (plan.fault !== 'an outage' || request.route !== plan.route) return undefined;
      return FAULTS[plan.fault](handle);
    };
  });

  async function failing(place, fault) {
    const opened = hub.open(change);
    const job = hub.start(opened);
    const plan = { place, fault, requests: [] };
    plans.set(`token ${job.token}`, plan);
    const ended = await job.finished;
    const isLost = fault === '403' || fault === 'an outage';
    const survives = (route) => Number(!(isLost && route.test(place)));
    const statusIsDown = fault === 'an outage' && plan.route === SET_STATUS;

    expect({
      place,
      wasReached: plan.route !== undefined,
      code: ended.code,
      state: hub.state(opened),
      comments: hub.comments(opened).length,
      checkRuns: hub.github.checkRuns.filter(({ head_sha }) => head_sha === opened.headSha).length,
    }).toEqual({
      place,
      wasReached: true,
      code,
      state: statusIsDown ? { [`${SET_STATUS} #2`]: 'pending' }[place] : state,
      comments: survives(/comments/),
      checkRuns: survives(/check-runs/),
    });
  }

  test.each(Object.keys(FAULTS))(
    'keeps its verdict when each request in turn meets %s',
    async (fault) => {
      expect(places.length).toBeGreaterThan(10);
      await new PQueue({ concurrency: 6 }).addAll(places.map((place) => () => failing(place, fault)));
    },
    300_000,
  );
});
