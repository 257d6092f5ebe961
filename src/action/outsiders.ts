import { UsageError } from '../common/errors.js';
import { type Artifact, FORK_LIMIT, readArtifact } from '../github/artifacts.js';
import type { GitHub } from '../github/client.js';
import type { PullSides } from '../github/pulls.js';
import { alert, blocks, fenced } from '../report/markdown.js';
import type { Results } from '../results/conclusions.js';
import { decide } from '../verdict/decide.js';

export const UNTRUSTED = "These results were reported by the pull request's own code, so they cannot pass the gate.";

/** What a maintainer can do about a pull request whose run had no secrets. */
export function maintainerAdvice({ number, head }: PullSides): string {
  const commands = `git fetch origin ${head.sha}\ngit push origin ${head.sha}:refs/heads/reviewed/${number}-${head.sha.slice(0, 7)}`;
  return alert(
    'NOTE',
    blocks(
      "**Not evaluated with this repository's secrets**, which a run from a fork or from Dependabot does not get.",
      'A maintainer who has reviewed this commit, workflows included, can push it to a branch here and open a draft pull request from that branch. The status of that run counts here too, since the commit is the same.',
      fenced(commands, 'sh'),
    ),
  );
}

/** Results that a fork may have written. They are shown, but never as a pass, and none of their links is kept. */
export async function readUntrusted(github: GitHub, artifact: Artifact, commit: string): Promise<Results> {
  const evidence = await readArtifact(github, artifact, FORK_LIMIT);
  if (evidence.run.commit !== commit) throw new UsageError(`Artifact ${artifact.id} is about another commit.`);
  return decide({
    ...evidence,
    run: { ...evidence.run, url: undefined },
    reusedRuns: evidence.reusedRuns.map((run) => ({ ...run, url: undefined })),
    errors: [UNTRUSTED, ...evidence.errors],
  });
}
