import { readdirSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { SaxesParser } from 'saxes';
import { renderComment } from '../src/report/comment/comment.js';
import { renderGrid } from '../src/report/grid.js';
import { renderJunit } from '../src/report/junit.js';
import { renderTerminal } from '../src/report/terminal.js';
import { decide } from '../src/verdict/decide.js';
import { caseEvidence, evidenceOf, scoredAttempt } from './support/evidence.mjs';
import { resultsSaying } from './support/failing-results.mjs';
import { API_KEY, fakeModel } from './support/fake-model.mjs';
import { hostileText, outlineOf } from './support/hostile.mjs';
import { ask, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

fc.configureGlobal({ seed: 20270102, numRuns: 120 });

const RUNNER_COMMAND = /^\s*::|##\[/m;
const toHtml = (markdown) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });

test('no text changes the structure of the comment, or gets outside a code span', () => {
  const harmless = outlineOf(toHtml(renderComment(resultsSaying('X'))));
  // micromark and GitHub's renderer disagree on a backslash before a pipe; the system tests cover that.
  const sharedText = hostileText.filter((text) => !text.includes('\\|'));

  fc.assert(
    fc.property(
      sharedText,
      (text) => void expect(outlineOf(toHtml(renderComment(resultsSaying(text))))).toEqual(harmless),
    ),
  );
});

test('junit.xml stays well-formed, with the same elements', () => {
  const elementsOf = (text) => {
    const names = [];
    const parser = new SaxesParser();
    parser.on('opentag', ({ name }) => names.push(name));
    parser.write([...renderJunit(resultsSaying(text))].join('')).close();
    return names;
  };

  expect(elementsOf('X')).toEqual(expect.arrayContaining(['failure', 'error']));
  fc.assert(fc.property(hostileText, (text) => void expect(elementsOf(text)).toEqual(elementsOf('X'))));
});

test('no cell of the grid is a formula, and the terminal gets no command or escape sequence', () => {
  fc.assert(
    fc.property(fc.constantFrom('', '=', '+', '-', '@', '\t=', '::', ' ::'), hostileText, (start, text) => {
      const results = resultsSaying(start + text);
      const cells = parse([...renderGrid(results)].join(''), { bom: true }).flat();
      const printed = renderTerminal(results, (_, plain) => plain);

      expect(cells.filter((cell) => /^[=+\-@\t\r]/.test(cell))).toEqual([]);
      expect(printed).not.toMatch(RUNNER_COMMAND);
      expect(printed).not.toContain('\u001B');
    }),
  );
});

test('through the bundle, a hostile answer is shown as text, and the key is in no output', async () => {
  const answer = `@team #12 </details> | \`\`\` ![x](http://127.0.0.1/x.png)\n::error::one ##[error]two ${API_KEY}`;
  const model = await fakeModel({ agent: () => answer, score: () => ({ score: 1, reason: answer }) });
  const repo = repository(promptAgent('Help.', [ask('a', 'hi', { expected: 'Hello' })], { confirm: false }), model.env);
  const { output, file, cases } = await repo.run();

  expect(cases.a.turns[0].answer).toBe(answer.replace(API_KEY, '***'));
  expect(output).not.toMatch(RUNNER_COMMAND);
  expect(toHtml(file('comment.md'))).toContain(
    '<code>@team #12 &lt;/details&gt; | ``` ![x](http://127.0.0.1/x.png)</code>',
  );
  const everything = [output, model.calls.at(-1).input, ...readdirSync(repo.path('.greenroom/latest')).map(file)];
  expect(everything.filter((text) => text.includes(API_KEY))).toEqual([]);
});

describe('a comment that must shrink', () => {
  const cases = (count, score, name, text) =>
    Array.from({ length: count }, (_, index) =>
      caseEvidence(`${name}${index}`, [scoredAttempt([score], text)], undefined, text),
    );
  const render = (...groups) => renderComment(decide(evidenceOf(groups.flat(), { confirm: false })));

  test('drops detail before any failure, and says what it dropped', () => {
    const comment = render(cases(500, 5, 'fine'), cases(600, 1, 'broken', 'A long answer. '.repeat(200)));

    expect(Buffer.byteLength(comment)).toBeLessThan(65_000);
    expect(new Set(comment.match(/broken\d+/g)).size).toBe(600);
    expect(comment).toMatch(/Left out to fit: .*the evidence for 597 cases; 500 passing cases/);
  });

  test('fits 2,000 failing cases with Chinese names, and counts those that it cannot name', () => {
    const comment = render(cases(2_000, 1, '客户询问退款为什么还没有到账的情况', '很长的回答'.repeat(500)));
    const named = new Set(comment.match(/情况\d+/g)).size;

    expect(Buffer.byteLength(comment)).toBeLessThan(65_000);
    expect(comment).toMatch(/^### ❌ Greenroom: 2,000 failures/);
    expect(comment).toContain(`${(2_000 - named).toLocaleString('en-US')} more cases that failed`);
    expect(comment).toContain('why it failed');
  });
});
