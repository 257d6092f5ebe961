const NO_SPEND = { calls: 0, inputTokens: 0, outputTokens: 0, cost: 0, unpriced: 0 };

export const DEFAULT_RULES = {
  dimensions: [{ name: 'accuracy' }],
  thresholds: { default: { min: 4 }, assertions: { min: 1 } },
  timeout: 300,
  failOn: 'failure',
  confirm: true,
  repeat: 1,
};

/** An attempt with a turn for each score. */
export function scoredAttempt(scores, text = 'An answer.') {
  return {
    variant: 'head',
    sessionId: 'session',
    startedAt: '2027-01-01T00:00:00.000Z',
    turns: scores.map(() => ({ user: text, answer: text, ms: 1 })),
    scores: { turns: scores.map((score) => ({ dimensions: { accuracy: { score, reason: text } } })) },
  };
}

export function caseEvidence(id, attempts, baseAttempts, text = 'A question?') {
  const script = (attempts[0]?.turns ?? [{}]).map(() => ({ user: text, expected: text, line: 1 }));
  const place = { file: 'bot/evals/main.yaml', line: 1, enabled: true, settings: 'rules', params: {} };
  return {
    agent: 'bot',
    suite: 'main',
    id,
    ...place,
    fingerprints: { case: id, checks: id, judge: 'judge' },
    script,
    attempts,
    baseAttempts,
  };
}

/** Evidence of one agent with one suite, for the pure layers. */
export function evidenceOf(cases, rules = {}) {
  return {
    format: 2,
    run: {
      id: 'run',
      startedAt: '2027-01-01T00:00:00.000Z',
      ms: 1,
      version: '0',
      dirty: false,
      directory: '',
      plan: 'plan',
      spent: { agent: NO_SPEND, judge: NO_SPEND },
    },
    base: cases.some(({ baseAttempts }) => baseAttempts) ? { ref: 'main' } : undefined,
    agents: [{ name: 'bot', file: 'bot/greenroom.agent.yaml', kind: 'module', ran: true, reason: 'selected' }],
    suites: [{ agent: 'bot', name: 'main', file: 'bot/evals/main.yaml' }],
    settings: { rules: { ...DEFAULT_RULES, ...rules } },
    errors: [],
    weakened: [],
    edited: [],
    unwatched: [],
    reusedRuns: [],
    planned: cases.map(({ id }) => `bot/main/${id}`),
    cases,
  };
}
