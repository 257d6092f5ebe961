import * as z from 'zod';
import { assertionType } from './assertion.js';

export const rubric = assertionType({
  argument: z
    .string()
    .min(1)
    .describe("The judge answers yes to this question about the turn. It is sent with the turn's other judging."),
  question: (question) => question,
});
