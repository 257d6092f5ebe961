import type { JSX } from 'preact';
import type { Digest } from '../../results/digest.js';
import { caseKey } from '../../results/results.js';
import { type Archive, formatTime } from '../archive.js';
import { useLoaded, useShortcut } from '../hooks.js';
import type { CaseInRun } from '../listing.js';
import { Icon, MarkIcon } from '../parts/icons.js';
import { linkToRun } from '../route.js';

const MOST_SEARCHED = 20;

interface StepProps {
  archive: Archive;
  outcome: CaseInRun;
  way: 'Previous' | 'Next';
}

/** The nearest run in one direction that has this case. */
async function neighbour({ archive, outcome: { results, result }, way }: StepProps): Promise<CaseInRun | undefined> {
  const hasSuite = ({ id, suites }: Digest): boolean =>
    archive.holds(id) && suites.some(({ agent, name }) => agent === result.agent && name === result.suite);
  const candidates =
    way === 'Previous'
      ? archive.digests.filter(({ startedAt }) => startedAt < results.run.startedAt)
      : archive.digests.filter(({ startedAt }) => startedAt > results.run.startedAt).reverse();
  for (const { id } of candidates.filter(hasSuite).slice(0, MOST_SEARCHED)) {
    const run = await archive.open(id).catch(() => undefined);
    const found = run?.byKey.get(caseKey(result));
    if (run && found) return { results: run.results, result: found };
  }
  return undefined;
}

function Step(props: StepProps): JSX.Element {
  const { archive, outcome, way } = props;
  const key = `${outcome.results.run.id} ${archive.digests[0]?.id} ${caseKey(outcome.result)}`;
  const { value: found } = useLoaded(key, () => neighbour(props));
  const href = found && linkToRun(found.results.run.id);
  useShortcut(way === 'Previous' ? '[' : ']', () => href && location.assign(href));
  return (
    <a class={`step step-${way.toLowerCase()}`} href={href} aria-disabled={!found}>
      <Icon name={way === 'Previous' ? 'left' : 'right'} />
      <span>
        {way} run {found && <small>{formatTime(found.results.run.startedAt)}</small>}
      </span>
      {found && <MarkIcon mark={found.result.status} />}
    </a>
  );
}

export function RunStepper({ archive, outcome }: Omit<StepProps, 'way'>): JSX.Element {
  return (
    <nav class="stepper" aria-label="Runs of this case">
      <Step archive={archive} outcome={outcome} way="Previous" />
      <time>{formatTime(outcome.results.run.startedAt)}</time>
      <Step archive={archive} outcome={outcome} way="Next" />
    </nav>
  );
}
