import { createHash } from 'node:crypto';
import { canonicalJson } from './json.js';

export function hashBytes(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 24);
}

export function hashValue(value: unknown): string {
  return hashBytes(canonicalJson(value));
}
