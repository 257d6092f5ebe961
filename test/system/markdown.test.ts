import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { renderComment } from '../../src/report/comment/comment.js';
import { resultsSaying } from '../support/failing-results.mjs';
import { hostileText, outlineOf } from '../support/hostile.mjs';

const EXTENSIONS = ['table', 'autolink', 'strikethrough', 'tagfilter'].flatMap((name) => ['--extension', name]);

function outlineSaying(text) {
  return outlineOf(
    execFileSync('cmark-gfm', ['--unsafe', ...EXTENSIONS], {
      input: renderComment(resultsSaying(text)),
      encoding: 'utf8',
    }),
  );
}

test("under GitHub's own renderer, no text changes the structure of the comment or gets outside a code span", () => {
  const harmless = outlineSaying('X');

  expect(harmless.elements).toEqual(expect.arrayContaining(['table', 'details', 'pre']));
  fc.assert(
    fc.property(hostileText, (text) => void expect(outlineSaying(text)).toEqual(harmless)),
    { seed: 20270102, numRuns: 500 },
  );
});
