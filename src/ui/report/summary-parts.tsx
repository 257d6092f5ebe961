import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../common/collections.js';
import { clip, formatCount } from '../../common/text.js';
import { assessAttempt, explainCase } from '../../report/findings.js';
import { wordOverall, wordPills } from '../../report/pills.js';
import { byUrgency } from '../../report/summary.js';
import { caseKey, suiteKey } from '../../results/results.js';
import { type CaseInRun, type Listed, MARKS_BY_URGENCY, markOfGroup } from '../listing.js';
import { Labels, PillLink, Section, Table } from '../parts/basics.js';
import { MARK_WORDS, MarkIcon } from '../parts/icons.js';
import { linkTo, linkToCase, type Route } from '../route.js';

const MOST_LISTED = 12;

function CaseSummary({ results, result }: CaseInRun): JSX.Element {
  const assessment = assessAttempt(results, result);
  const pills = assessment ? wordPills(assessment, result).filter(({ level }) => level === 'red') : [];
  const [why] = explainCase(results, result);
  return (
    <li>
      <MarkIcon mark={result.status} />
      <div>
        <div class="row">
          <a href={linkToCase(result)}>
            <span class="muted">{result.suite} / </span>
            <b>{result.id}</b>
          </a>
          <Labels result={result} />
        </div>
        {pills.length > 0 && (
          <div class="row">
            {pills.map((pill) => (
              <PillLink key={pill.dimension} pill={pill} href={linkToCase(result, { focus: pill.dimension })} />
            ))}
          </div>
        )}
        {why && <p class="cell-text muted">{clip(why, 400)}</p>}
      </div>
      <b title="Overall score">{wordOverall(result)}</b>
    </li>
  );
}

/** The cases to look at first. Under a search or a filter, all that match. */
export function Attention({ cases, route }: { cases: Listed[]; route: Route }): JSX.Element | null {
  const isNarrowed = Boolean(route.q || route.filter);
  const urgent = useMemo(() => {
    const outcomes = new Map(
      cases.flatMap(({ mark, outcome }) =>
        outcome && (isNarrowed || mark === 'failed' || mark === 'error' || outcome.result.flaky)
          ? [[outcome.result, outcome]]
          : [],
      ),
    );
    return byUrgency([...outcomes.keys()]).flatMap((result) => outcomes.get(result) ?? []);
  }, [cases]);
  if (urgent.length === 0) return null;
  return (
    <Section title={`${isNarrowed ? 'Matching cases' : 'Needs attention'} (${formatCount(urgent.length)})`}>
      <ul class="card case-list">
        {urgent.slice(0, MOST_LISTED).map((outcome) => (
          <CaseSummary key={caseKey(outcome.result)} {...outcome} />
        ))}
        {urgent.length > MOST_LISTED && (
          <li class="muted">{formatCount(urgent.length - MOST_LISTED)} more are in their suites.</li>
        )}
      </ul>
    </Section>
  );
}

function Bar({ cases }: { cases: Listed[] }): JSX.Element {
  const byMark = groupBy(cases, ({ mark }) => mark);
  const parts = [...new Set(['passed' as const, ...MARKS_BY_URGENCY])].flatMap((mark) => {
    const count = byMark.get(mark)?.length;
    return count ? [{ mark, count }] : [];
  });
  return (
    <>
      <div class="bar">
        {parts.map(({ mark, count }) => (
          <span key={mark} class={`bar-${mark}`} style={{ flexGrow: count }} />
        ))}
      </div>
      <small>
        {parts
          .map(
            ({ mark, count }) =>
              `${formatCount(count)} ${mark === 'error' && count > 1 ? 'errors' : MARK_WORDS[mark].toLowerCase()}`,
          )
          .join(' · ')}
      </small>
    </>
  );
}

interface SuiteTableProps {
  suites: { agent: string; name: string }[];
  cases: Listed[];
  /** The last column. */
  heading: string;
  extra(index: number): JSX.Element;
}

export function SuiteTable({ suites, cases, heading, extra }: SuiteTableProps): JSX.Element | null {
  const bySuite = useMemo(() => groupBy(cases, ({ agent, suite }) => suiteKey(agent, suite)), [cases]);
  if (suites.length === 0) return null;
  return (
    <Section title="Suites">
      <Table headings={['Suite', 'Cases', heading]}>
        {suites.map(({ agent, name }, index) => {
          const own = bySuite.get(suiteKey(agent, name)) ?? [];
          return (
            <tr key={suiteKey(agent, name)} class="stacks">
              <td>
                <a class="status one-line" href={linkTo({ agent, suite: name })}>
                  <MarkIcon mark={markOfGroup(own)} />
                  <span>
                    <span class="muted">{agent} / </span>
                    <b>{name}</b>
                  </span>
                </a>
              </td>
              <td class="bar-cell">
                <Bar cases={own} />
              </td>
              <td>{extra(index)}</td>
            </tr>
          );
        })}
      </Table>
    </Section>
  );
}
