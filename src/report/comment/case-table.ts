import type { CaseResult, Results } from '../../results/conclusions.js';
import { caseKey } from '../../results/results.js';
import type { Level } from '../../verdict/dimensions.js';
import { assessAttempt } from '../findings.js';
import { code, table, word } from '../markdown.js';
import { type Pill, wordOverall, wordPills } from '../pills.js';
import { caseLabels } from '../summary.js';

const DOTS: Record<Level, string> = { red: '🔴', amber: '🟠', green: '🟢', none: '⚪' };
const NO_BREAK = '\u00A0';
const LONGEST_ERROR = 120;

export function iconOf({ status, blocks, flaky }: CaseResult): string {
  if (status === 'failed') return blocks ? '❌' : '➖';
  if (status === 'passed') return flaky ? '🔁' : '✅';
  return status === 'error' ? '⚠️' : '⏭️';
}

/** A case's name, without the agent's name when only one agent ran. */
export function nameOf({ agents }: Results, testCase: CaseResult): string {
  const key = caseKey(testCase);
  return agents.filter(({ ran }) => ran).length > 1 ? key : key.slice(testCase.agent.length + 1);
}

function pillText({ level, dimension, figures }: Pill): string {
  const name = word(dimension.charAt(0).toUpperCase() + dimension.slice(1));
  return `${DOTS[level]} ${level === 'red' ? `**${name}**` : name} ${figures}`.replaceAll(' ', NO_BREAK);
}

function dimensionsCell(results: Results, testCase: CaseResult): string {
  if (testCase.error) return code(testCase.error, LONGEST_ERROR);
  const assessment = assessAttempt(results, testCase);
  const pills = assessment ? wordPills(assessment, testCase) : [];
  const red = pills.filter(({ level }) => level === 'red').map(pillText);
  const rest = pills
    .filter(({ level }) => level !== 'red')
    .map(pillText)
    .join('\u2002');
  return [red.join('\u2002'), rest].filter(Boolean).join('<br>');
}

export function caseTable(results: Results, cases: CaseResult[]): string {
  if (cases.length === 0) return '';
  const hasOverall = cases.some(({ overall }) => overall !== undefined);
  const rows = cases.map((testCase) => {
    const [first, ...others] = caseLabels(testCase);
    // Labels use no-break spaces, so that the pills do not squeeze this column.
    const unbroken = [`**${first}**`, ...others].map((label) => label.replaceAll(' ', NO_BREAK));
    const labels = first ? `<br>${unbroken.join(`${NO_BREAK}·${others.length > 1 ? ' ' : NO_BREAK}`)}` : '';
    const overall = wordOverall(testCase).replace(' ', NO_BREAK);
    return [
      iconOf(testCase),
      `${code(nameOf(results, testCase))}${labels}`,
      dimensionsCell(results, testCase),
      overall,
    ];
  });
  return table([['', 'Case', 'Dimensions', 'Overall'], ...rows].map((row) => (hasOverall ? row : row.slice(0, -1))));
}

export function caseNames(results: Results, cases: CaseResult[]): string {
  return cases.map((testCase) => `${iconOf(testCase)}${NO_BREAK}${code(nameOf(results, testCase))}`).join(' ');
}
