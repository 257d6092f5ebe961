import { createHash, randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { parse } from 'parse5';
import { ask, ECHO, moduleAgent } from './support/projects.mjs';
import { Repository, repository, scratchFolder } from './support/repository.mjs';

const MARKUP = '</script><!--<script><img src=x onerror=alert(1)>';
const ok = { assert: [{ contains: 'ok' }] };

function elementsOf(node) {
  return (node.childNodes ?? []).flatMap((child) => (child.tagName ? [child, ...elementsOf(child)] : []));
}

/** The page as a browser parses it. */
function readReport(html) {
  const elements = elementsOf(parse(html));
  const attribute = (element, name) => element.attrs.find((one) => one.name === name)?.value;
  const textOf = (element) => element.childNodes[0].value;
  const blocks = elements.filter((one) => attribute(one, 'type')).map((one) => JSON.parse(textOf(one)));
  const contents = blocks.at(-1);
  return {
    ...contents,
    tags: new Set(elements.map(({ tagName }) => tagName)),
    code: elements.filter((one) => /^(script|style)$/.test(one.tagName) && one.attrs.length === 0).map(textOf),
    policy: attribute(
      elements.find((one) => attribute(one, 'http-equiv')),
      'content',
    ),
    cases: (id = contents.current) => blocks.slice(contents.blocks[id][0] + 1, contents.blocks[id][1]).flat(),
  };
}

test('every run writes a report in which answers stay data, and only its own code may run', async () => {
  const { file } = await repository(moduleAgent(ECHO, [ask(MARKUP, MARKUP, ok)])).run();
  const report = readReport(file('report.html'));

  expect(report.cases()[0].attempts[0].turns[0].answer).toBe(MARKUP);
  expect(report.tags).not.toContain('img');
  expect(report.code).toHaveLength(2);
  for (const code of report.code) expect(report.policy).toContain(createHash('sha256').update(code).digest('base64'));
  expect(report.policy).toMatch(/^default-src 'none'.*connect-src 'none'/);
  expect(report.policy).not.toContain('unsafe');
});

test('history holds the runs that share a suite, and only the digest of one that is large or damaged', async () => {
  const repo = repository({
    ...moduleAgent(ECHO, [ask('a', 'ok', ok)]),
    'bot/evals/other.yaml': { cases: [ask('b', 'ok', ok)] },
  });
  const idOf = async (selector) => (await repo.run([selector])).results.run.id;
  const [large, damaged, , sound] = [await idOf('bot'), await idOf('bot'), await idOf('bot/other'), await idOf('bot')];
  const stored = (id) => `.greenroom/batches/${id}/results.json`;
  repo.write({ [stored(large)]: repo.read(stored(large)) + ' '.repeat(5 * 2 ** 20), [stored(damaged)]: '{' });
  const { file, results, code } = await repo.run(['bot/main']);
  const report = readReport(file('report.html'));

  expect(code).toBe(0);
  expect(report.digests.map(({ id }) => id).sort()).toEqual([large, damaged, sound, results.run.id].sort());
  expect(Object.keys(report.blocks)).toEqual([results.run.id, sound]);
  expect(report.cases(sound).map(({ id }) => id)).toEqual(['a', 'b']);

  await repo.greenroom(['report', 'previous', '--out', 'full.html']);
  const full = readReport(repo.read('full.html'));
  expect(full.current).toBe(sound);
  expect(Object.keys(full.blocks)).toEqual(expect.arrayContaining([large, results.run.id]));
});

describe('greenroom report', () => {
  const repo = repository(moduleAgent(ECHO, [ask('a', 'no', ok)]));
  let json = '';
  beforeAll(async () => {
    json = (await repo.run()).file('results.json');
  });

  test('takes the latest batch, and leaves nothing for git to see', async () => {
    const { stdout } = await repo.greenroom(['report']);

    expect(readReport(repo.read(stdout.replace('Report: ', '').trim())).cases()).toHaveLength(1);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test.each(['run/results.json', 'run', 'artifact.zip'])('draws its own conclusions from %s', async (source) => {
    const claimed = json.replaceAll('"failed"', '"passed"');
    const folder = new Repository(scratchFolder()).write({
      'run/results.json': claimed,
      'artifact.zip': zipSync({ 'results.json': strToU8(claimed), 'report.html': strToU8('stale') }),
    });
    const { code } = await folder.greenroom(['report', source, '--out', 'page.html']);

    expect(code).toBe(0);
    expect(folder.read('page.html')).toContain('<title>Greenroom: 1 failure in bot</title>');
  });

  function claimingSize(zip, bytes) {
    const copy = Buffer.from(zip);
    copy.writeUInt32LE(bytes, copy.lastIndexOf('PK\x01\x02') + 24);
    return copy;
  }
  const small = zipSync({ 'results.json': strToU8('{}') });

  test.each([
    ['cut.zip', small.slice(0, 40), 'is not a complete zip file'],
    ['other.zip', zipSync({ 'notes.txt': strToU8('') }), 'holds no results.json'],
    [
      'huge.zip',
      claimingSize(zipSync({ 'results.json': randomBytes(2 ** 21) }), 1_801 * 2 ** 20),
      'larger than the limit of 1800 MiB',
    ],
    ['wrong.zip', small, 'is not a Greenroom results file'],
  ])('refuses %s', async (name, content, message) => {
    const folder = new Repository(scratchFolder()).write({ [name]: content });
    const { code, stderr } = await folder.greenroom(['report', name, '--out', 'page.html']);

    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(readdirSync(folder.root)).toEqual([name]);
  });
});
