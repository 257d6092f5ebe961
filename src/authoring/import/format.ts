import { isRecord } from '../../common/collections.js';
import type { Conversation } from '../record/conversation.js';

export interface Imported extends Conversation {
  /** What had no place in the case, once for each time it was met, worded to follow "Left out:". */
  leftOut?: string[];
  /** It gets no snapshot. */
  toolsRunLive?: boolean;
}

/** A way of writing down one conversation. */
export interface ImportFormat {
  recognises(record: unknown): boolean;
  /**
   * Text is the reason why the record is no case. Throws a `ZodError`, whose paths lead from `record` to its faults.
   */
  read(record: unknown): Imported | string;
}

export function hasKey(value: unknown, ...keys: string[]): value is Record<string, unknown> {
  return isRecord(value) && keys.some((key) => Object.hasOwn(value, key));
}

export function startsWithKey(value: unknown, ...keys: string[]): value is unknown[] {
  return Array.isArray(value) && hasKey(value[0], ...keys);
}

export const ATTACHMENTS = 'images, audio and files';
