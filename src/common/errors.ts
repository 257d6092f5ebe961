/** A fault in a user's file, with what to do about it in `message`. */
export interface Problem {
  file: string;
  line: number;
  message: string;
}

/** Bad usage or configuration, found before any model is called. */
export class UsageError extends Error {}

export class ConfigurationError extends UsageError {
  constructor(readonly problems: Problem[]) {
    super(problems.map(({ file, line, message }) => `${file}:${line}: ${message}`).join('\n'));
  }
}

/** A fault that every further call would meet too, such as a bad key. It stops the run. */
export class FatalError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Network errors keep what matters, such as ECONNREFUSED, at the end of a chain of causes. */
export function rootCause(error: unknown): string {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause ? rootCause(error.cause) : messageOf(error);
}

/** The error of a run that was asked to stop, and of the attempts that this cut short. */
export const STOPPED = 'The run was stopped before it finished.';
