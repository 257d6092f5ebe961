import * as z from 'zod';
import type { AssertionInput } from '../agents/contract.js';
import type { ToolCall } from '../results/transcript.js';

export interface Subject extends AssertionInput {
  /** `value` as text. */
  text: string;
  toolCalls?: ToolCall[];
  ignoreCase: boolean;
  /** Masks secrets. Mask `text` before cutting it, because part of a secret cannot be recognised later. */
  mask(text: string): string;
  /** Reads a file as the suite names it. */
  readFile(written: string): string;
  /** Calls a module, as the suite names it, in a process of its own. */
  callModule(written: string, input: AssertionInput): Promise<unknown>;
}

/** The result of a check. With a bare boolean, the subject's text is reported as what was found. */
export type CheckResult = boolean | { passed: boolean; found: string };

interface Common<Argument> {
  /** What is written after the assertion's name. Its description goes into the manual. */
  argument: z.ZodType<Argument>;
  prohibition?: boolean;
  takesIgnoreCase?: boolean;
  /** The argument is a regular expression, so text filled into it is escaped. */
  isPattern?: boolean;
  file?(argument: Argument): string | undefined;
  /** What is wrong with the argument once its templates are filled. */
  fault?(argument: Argument, readFile: (written: string) => string): string | undefined | Promise<string | undefined>;
  /** What the report shows as expected. Default: the argument. */
  expected?(argument: Argument): string;
}

/** `check` throws when it cannot tell, which makes the attempt an error. */
interface Checked<Argument> extends Common<Argument> {
  check(argument: Argument, subject: Subject): CheckResult | Promise<CheckResult>;
}

interface Judged<Argument> extends Common<Argument> {
  /** The yes-or-no question for the judge. */
  question(argument: Argument): string;
}

export type AssertionType<Argument = unknown> = Checked<Argument> | Judged<Argument>;

/** Infers the argument's type from its schema. */
export function assertionType<Argument>(type: AssertionType<Argument>): AssertionType<Argument> {
  return type;
}

/** The argument of an assertion that needs none. */
export function flag(description: string): z.ZodType<true> {
  return z.literal(true, 'must be true; for the opposite, use the opposite assertion').describe(description);
}
