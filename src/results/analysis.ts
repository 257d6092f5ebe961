/** A model's suggestion about why cases failed. It is never evidence, and no verdict depends on it. */
export interface Analysis {
  groups: FailureGroup[];
  /** Failed cases that were not analysed, because there were too many. */
  omitted: number;
}

/** Failures with one cause. */
export interface FailureGroup {
  /** `agent/suite/id` of each. */
  cases: string[];
  blame: 'agent' | 'test' | 'unclear';
  cause: string;
  fix: string;
  /** A unified diff from the repository's root. */
  patch?: string;
  /** Whether `git apply --recount` would take the patch. */
  patchApplies?: boolean;
}
