// Times each feature at its usual size and at ten times that. Usage: npm run bench:wide -- [PATTERN]
import { markdownTable } from 'markdown-table';
import { cleanUp } from '../test/support/cleanup.mjs';
import { FEATURES } from './features.mjs';

const wanted = new RegExp(process.argv[2] ?? '', 'i');
const describe = ({ seconds, mib }) => `${seconds.toFixed(2)} s${mib ? `, ${Math.round(mib)} MiB` : ''}`;

const rows = [['Feature', 'Size', 'At that size', 'At ten times', 'Growth in time']];
for (const [name, [size, measureAt]] of Object.entries(FEATURES).filter(([name]) => wanted.test(name))) {
  const usual = await measureAt(size).finally(cleanUp);
  const large = await measureAt(10 * size).finally(cleanUp);
  rows.push([
    name,
    size.toLocaleString('en-US'),
    describe(usual),
    describe(large),
    `${(large.seconds / usual.seconds).toFixed(1)}×`,
  ]);
  console.error(rows.at(-1).join(' | '));
}
console.log(`\n${markdownTable(rows, { alignDelimiters: false })}`);
