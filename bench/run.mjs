// Usage: npm run bench -- [WORKLOAD…] [--peer FOLDER]
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { markdownTable } from 'markdown-table';
import { cleanUp } from '../test/support/cleanup.mjs';
import { peerIn } from './peer.mjs';
import { WORKLOADS } from './workloads.mjs';

const { values, positionals } = parseArgs({ options: { peer: { type: 'string' } }, allowPositionals: true });
const unknown = positionals.find((name) => !(name in WORKLOADS));
if (unknown) throw new Error(`There is no workload "${unknown}". Choose from: ${Object.keys(WORKLOADS).join(', ')}.`);
const peer = values.peer && peerIn(resolve(values.peer));

function describeRun(run) {
  if (!run) return '';
  const judgePrompt = run.judgePromptBytes ? `, ${Math.round(run.judgePromptBytes / 1000)} kB judged` : '';
  return `${run.seconds.toFixed(2)} s, ${Math.round(run.mib)} MiB, ${run.calls} ${run.calls === 1 ? 'call' : 'calls'}${judgePrompt}`;
}

function describeRatio({ name, value, least, most }) {
  const short = (number) => Number(number.toPrecision(3));
  if (least === undefined && most === undefined) return `${short(value)}${name}`;
  const isMet = least === undefined ? value <= most : value >= least;
  return `${short(value)}${name} (${isMet ? 'target' : 'MISSED:'} ${least === undefined ? `≤ ${short(most)}` : `≥ ${least}`})`;
}

const rows = [['Workload', 'Greenroom', 'promptfoo', 'Ratios']];
for (const name of positionals.length > 0 ? positionals : Object.keys(WORKLOADS)) {
  const { ours, theirs, ratios } = await WORKLOADS[name](peer).finally(cleanUp);
  rows.push([name, describeRun(ours), describeRun(theirs), ratios.map(describeRatio).join('; ')]);
  console.error(rows.at(-1).join(' | '));
}
console.log(
  `\nNode ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}\n\n${markdownTable(rows, { alignDelimiters: false })}`,
);
