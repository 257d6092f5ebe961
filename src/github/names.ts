import { hashBytes } from '../common/hash.js';

const LONGEST_PART = 60;

/** An artifact's name cannot hold every character that a branch's can. */
function safe(text: string): string {
  const plain = text.replace(/[^\w.-]/g, '_').slice(0, LONGEST_PART);
  return plain === text ? text : `${plain}_${hashBytes(text).slice(0, 8)}`;
}

/** Everything that Greenroom leaves on GitHub is named here, so that two uses with different keys never meet. */
export class Names {
  readonly status: string;
  /** Not the status's name: a branch rule would then require both. */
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
