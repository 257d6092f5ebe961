import { extname } from 'node:path';
import { own } from '../../common/collections.js';
import { FileFault } from '../reader.js';
import type { Table, TableRequest } from './table.js';

const FORMATS: Record<string, (request: TableRequest) => Promise<Table>> = {
  '.csv': async (request) => (await import('./delimited.js')).readDelimited(request, ','),
  '.tsv': async (request) => (await import('./delimited.js')).readDelimited(request, '\t'),
  '.xlsx': async (request) => (await import('./workbook.js')).readXlsx(request),
  '.json': async (request) => (await import('./json.js')).readJson(request),
  '.jsonl': async (request) => (await import('./json.js')).readJsonLines(request),
  '.ndjson': async (request) => (await import('./json.js')).readJsonLines(request),
};

export async function readTable(file: string, request: TableRequest): Promise<Table> {
  const read = own(FORMATS, extname(file).toLowerCase());
  if (!read)
    throw new FileFault(
      1,
      `This is not a kind of file that a dataset can be. Save it as one of ${Object.keys(FORMATS).join(', ')}.`,
    );
  const table = await read(request);
  if (table.rows.length === 0) throw new FileFault(1, 'The file has no rows below its header. Add one.');
  return table;
}
