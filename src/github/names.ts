import { hashBytes } from '../common/hash.js';

const LONGEST_PART = 60;

/** Makes text valid in an artifact name, which allows fewer characters than a branch name. */
function safe(text: string): string {
  const plain = text.replace(/[^\w.-]/g, '_').slice(0, LONGEST_PART);
  return plain === text ? text : `${plain}_${hashBytes(text).slice(0, 8)}`;
}

/** Names everything that Greenroom creates on GitHub, so that uses with different keys never collide. */
export class Names {
  readonly status: string;
  /** The check run's name. It differs from the status's, or a branch rule would require both. */
  readonly checkRun: string;
  /** Identifies the comment. */
  readonly comment: string;
  private readonly prefix: string;

  constructor(readonly key: string) {
    this.status = key ? `greenroom/${key}` : 'greenroom';
    this.checkRun = key ? `Greenroom results (${key})` : 'Greenroom results';
    this.prefix = key ? `greenroom.${safe(key)}` : 'greenroom';
    this.comment = this.prefix;
  }

  pullArtifact(number: number): string {
    return `${this.prefix}-pr-${number}`;
  }

  branchArtifact(branch: string): string {
    return `${this.prefix}-branch-${safe(branch)}`;
  }

  planArtifact(attempt: number): string {
    return `${this.prefix}-plan-attempt-${attempt}`;
  }

  shardArtifact({ index, count, attempt }: ShardName): string {
    return `${this.prefix}-shard-${index}-of-${count}-attempt-${attempt}`;
  }

  /** Undefined for any other artifact. */
  shardIn(name: string): ShardName | undefined {
    const [index = 0, count = 0, attempt = 0] = (/(\d+)-of-(\d+)-attempt-(\d+)$/.exec(name) ?? []).slice(1).map(Number);
    const shard = { index, count, attempt };
    return name === this.shardArtifact(shard) ? shard : undefined;
  }

  /** Whether the artifact holds a whole run's results. */
  isResults(name: string): boolean {
    return ['pr', 'branch'].some((kind) => name.startsWith(`${this.prefix}-${kind}-`));
  }
}

export interface ShardName {
  index: number;
  count: number;
  attempt: number;
}
