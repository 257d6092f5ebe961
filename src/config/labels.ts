import { readFileSync, statSync } from 'node:fs';
import { toNumber } from '../assertions/numbers.js';
import { ConfigurationError, UsageError } from '../common/errors.js';
import { LIMITS, mebibytes } from '../common/limits.js';
import { looseName } from '../common/template.js';
import { readTable } from './dataset/formats.js';
import { isBlank } from './dataset/table.js';
import { FileFault } from './reader.js';

const TEXT_COLUMNS = ['user', 'expected', 'answer'];

/** An answer that the user has scored. */
export interface Labelled {
  line: number;
  user: string;
  expected: string;
  answer: string;
  scores: [dimension: string, score: number][];
}

async function parseLabels(path: string, dimensions: string[]): Promise<Labelled[]> {
  const { columns, rows } = await readTable(path, {
    bytes: readFileSync(path),
    wanted: [...TEXT_COLUMNS, ...dimensions],
  });
  const position = (name: string): number => columns.map(looseName).indexOf(looseName(name));
  const scored = dimensions.filter((name) => position(name) >= 0);
  if (scored.length === 0 || TEXT_COLUMNS.some((name) => position(name) < 0)) {
    throw new FileFault(
      1,
      `Labels need the columns ${TEXT_COLUMNS.join(', ')}, and one for at least one of: ${dimensions.join(', ')}.`,
    );
  }
  return rows.map(({ line, cells }) => {
    const cell = (name: string): string => cells[position(name)] ?? '';
    const scores = scored
      .filter((name) => !isBlank(cell(name)))
      .map((name): [string, number] => [name, toNumber(cell(name))]);
    const [offScale] = scores.find(([, score]) => !(score >= 1 && score <= 5)) ?? [];
    if (offScale)
      throw new FileFault(line, `"${offScale}" must be a score from 1 to 5, or empty, not "${cell(offScale)}".`);
    return { line, user: cell('user'), expected: cell('expected'), answer: cell('answer'), scores };
  });
}

/** Reads a table of answers with the user's own scores, in any of a dataset's formats. */
export async function readLabels(path: string, dimensions: string[]): Promise<Labelled[]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UsageError(`There is no file ${path}. Check the path.`);
  if (stats.size > LIMITS.dataBytes)
    throw new UsageError(`${path} is larger than the limit of ${mebibytes(LIMITS.dataBytes)}. Use a sample of it.`);
  try {
    return (await parseLabels(path, dimensions)).filter(({ scores }) => scores.length > 0);
  } catch (error) {
    throw error instanceof FileFault
      ? new ConfigurationError([{ file: path, line: error.line, message: error.message }])
      : error;
  }
}
