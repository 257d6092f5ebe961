import { decide } from '../../src/verdict/decide.js';
import { caseEvidence, evidenceOf, scoredAttempt } from './evidence.mjs';

/** A failed run in which `text` stands wherever a user, an agent or a judge can put some. */
export function resultsSaying(text) {
  const failed = caseEvidence(text, [scoredAttempt([1], text)], [scoredAttempt([5], `Base ${text}`)], text);
  failed.attempts[0].scores.turns[0].assertions = [
    { type: 'contains', position: 0, expected: text, found: `Found ${text}`, passed: false, weight: 1 },
  ];
  failed.attempts[0].scores.turns[0].dimensions.accuracy.reason = `Because ${text}`;
  failed.script[0].cells = [text];
  const crashed = caseEvidence(`Crashed ${text}`, [{ ...scoredAttempt([]), error: text }]);
  const evidence = evidenceOf([failed, crashed], { confirm: false });
  evidence.suites[0].columns = [text];
  Object.assign(evidence.agents[0], { reason: text, baseUnavailable: text });
  return decide({
    ...evidence,
    base: { ref: text },
    weakened: [{ agent: text, message: text }],
    edited: [{ agent: text, message: text }],
    unwatched: [text],
    errors: [`Run ${text}`],
  });
}
