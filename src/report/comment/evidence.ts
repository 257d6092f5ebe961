import { groupBy } from '../../common/collections.js';
import { plural } from '../../common/text.js';
import type { CaseResult, Results } from '../../results/conclusions.js';
import type { Attempt } from '../../results/evidence.js';
import { scoredTurns } from '../../results/results.js';
import type { TranscriptTurn } from '../../results/transcript.js';
import { assessAttempt, describeCall, type Finding, findingsOf, replayCommand, shownOnBase } from '../findings.js';
import { blocks, bullets, code, codeLines, fenced, fold, htmlCode, table } from '../markdown.js';
import { iconOf, nameOf } from './case-table.js';

const MOST_TURNS = 3;
const MOST_FINDINGS = 8;

function callsText(turn: TranscriptTurn | undefined): string | undefined {
  return turn?.toolCalls && (turn.toolCalls.map(describeCall).join('\n') || 'no tool call');
}

/** A table of one turn: the user's message, the expected answer, and the answers and tool calls of head and base. */
function turnTable(testCase: CaseResult, attempt: Attempt, index: number, length: number): string {
  const [turn, onBase] = [scoredTurns(attempt)[index], shownOnBase(testCase)?.turns[index]];
  const showsCalls = Boolean(turn?.toolCalls?.length || onBase?.toolCalls?.length);
  const askedSteps =
    turn?.steps?.filter(({ name }) => turn.assertions?.some(({ step, passed }) => step === name && passed === false)) ??
    [];
  const row = (label: string, text: string | false | undefined): string[][] =>
    typeof text === 'string' ? [[label, codeLines(text, length)]] : [];
  const baseRow = (label: string, text: string | false | undefined, onHead: string | undefined): string[][] =>
    typeof text === 'string' && text === onHead ? [[label, '*the same*']] : row(label, text);
  return table([
    [`Turn\u00A0${index + 1}`, ''],
    ...row('User', testCase.script[index]?.user),
    ...row('Expected', testCase.script[index]?.expected),
    ...askedSteps.flatMap(({ name, answer }) => row(`Step ${code(name)}`, answer)),
    ...row('**Answer**', turn?.answer),
    ...baseRow('Base', onBase?.answer, turn?.answer),
    ...row('**Tool calls**', showsCalls && callsText(turn)),
    ...baseRow("Base's calls", showsCalls && callsText(onBase), callsText(turn)),
  ]);
}

function findingList(findings: Finding[], answer: string | undefined, length: number): string {
  const lines = findings.slice(0, MOST_FINDINGS).map(({ what, why }) => {
    const repeatsAnswer = answer?.startsWith(why.replace(/…$/, '')) && why.length >= Math.min(answer.length, 300);
    return `🔴 ${code(what, length)}${why && !repeatsAnswer ? `<br>${code(why, length)}` : ''}`;
  });
  return bullets(findings.length > MOST_FINDINGS ? [...lines, `and ${findings.length - MOST_FINDINGS} more`] : lines);
}

/** What broke, on which turn, what was expected, what came, why, and how base did. Texts are cut to `length`. */
export function caseEvidence(results: Results, testCase: CaseResult, length: number): string {
  const replay = fenced(replayCommand(results, testCase), 'sh');
  const attempt = testCase.attempts[testCase.shown ?? -1];
  if (testCase.error) {
    const unanswered =
      attempt &&
      attempt.turns.length < testCase.script.length &&
      turnTable(testCase, attempt, attempt.turns.length, length);
    return blocks(codeLines(testCase.error, 2 * length), unanswered, replay);
  }
  const assessment = assessAttempt(results, testCase);
  if (!assessment || !attempt) return 'This case was skipped.';
  const byTurn = [...groupBy(findingsOf(assessment), ({ turn }) => turn)];
  const lastTurn = attempt.turns.length - 1;
  const shown = byTurn.filter(([turn], position) => position < MOST_TURNS || turn === undefined);
  const sections = shown.map(([turn, findings]) => {
    const isRepeat = turn === undefined && shown.some(([other]) => other === lastTurn);
    const answer = attempt.turns[turn ?? -1]?.answer;
    return blocks(
      !isRepeat && turnTable(testCase, attempt, turn ?? lastTurn, length),
      findingList(findings, answer, length),
    );
  });
  const omitted = byTurn.length - shown.length;
  return blocks(
    ...(sections.length > 0 ? sections : [turnTable(testCase, attempt, lastTurn, length)]),
    omitted > 0 && `${plural(omitted, 'more turn')} failed; see the full report.`,
    replay,
  );
}

export function evidenceFold(results: Results, testCase: CaseResult, length: number, open: boolean): string {
  const what = testCase.error ? 'the error' : testCase.flaky ? 'the attempt that failed' : 'why it failed';
  return fold(
    `${iconOf(testCase)} ${htmlCode(nameOf(results, testCase))}: ${what}`,
    caseEvidence(results, testCase, length),
    open,
  );
}
