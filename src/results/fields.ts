import * as z from 'zod';

export const count = z.number().int().nonnegative();
export const amount = z.number().nonnegative();

/** An id, a path, a date or a hash. Redaction leaves these alone, and treats every other string as free text. */
export const identifier = z.string();
