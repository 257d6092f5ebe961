import { InvalidArgumentError, Option } from 'commander';
import { parseJson } from '../common/json.js';
import { toInstant } from '../config/schema/suite.js';

/** The options that `record` and `import` share. */
export interface CaseFlags {
  param?: Record<string, unknown>;
  now?: string;
}

/** Text stays text unless it is exactly the JSON of something else, so `007` and `1.10` arrive as typed. */
function addParam(given: string, params: Record<string, unknown> = {}): Record<string, unknown> {
  const [, name, text = ''] = /^([^=]+)=(.*)$/s.exec(given) ?? [];
  if (!name) throw new InvalidArgumentError('Give NAME=VALUE, such as customerId=215.');
  const value = parseJson(text);
  return { ...params, [name]: value instanceof Object || JSON.stringify(value) === text ? value : text };
}

function instant(given: string): string {
  const parsed = toInstant(given);
  if (!parsed) throw new InvalidArgumentError('Give a date such as 2026-03-01 or 2026-03-01T09:30:00+01:00.');
  return parsed;
}

export function paramOption(): Option {
  return new Option('--param <name=value>', 'a param for the agent, as text or JSON; repeat for several').argParser(
    addParam,
  );
}

export function nowOption(otherwise: string): Option {
  return new Option('--now <date>', `the date to pin (default: ${otherwise})`).argParser(instant);
}
