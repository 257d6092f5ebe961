import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../../common/text.js';
import type { Pill } from '../../report/pills.js';
import { caseLabels } from '../../report/summary.js';
import type { CaseResult } from '../../results/conclusions.js';
import type { Mark } from '../listing.js';
import { linkTo, type Route } from '../route.js';
import { Icon, type IconName, LevelIcon, MarkIcon } from './icons.js';

export interface Parent {
  children?: ComponentChildren;
}

interface HeadingProps extends Parent {
  title: string;
  mark?: Mark;
  /** The agent and suite above this page. */
  under?: Route;
  detail?: ComponentChildren;
}

/** A page's title. Its children stand to the right. */
export function Heading({ title, mark, under, detail, children }: HeadingProps): JSX.Element {
  return (
    <header class="heading">
      <div class="heading-text">
        {under && (
          <nav class="crumbs" aria-label="Breadcrumb">
            <a href={linkTo({})}>Overview</a>
            {under.agent && <a href={linkTo({ agent: under.agent })}>{under.agent}</a>}
            {under.suite && <a href={linkTo({ agent: under.agent, suite: under.suite })}>{under.suite}</a>}
          </nav>
        )}
        <h1>
          {mark && <MarkIcon mark={mark} />}
          <span>{title}</span>
        </h1>
        {detail && <div class="detail">{detail}</div>}
      </div>
      <div class="actions">{children}</div>
    </header>
  );
}

export function Section({ title, children }: Parent & { title: string }): JSX.Element {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Notice({ tone, children }: Parent & { tone: 'failed' | 'error' | 'info' }): JSX.Element {
  return (
    <div class={`notice notice-${tone}`}>
      <Icon name={tone} />
      <div class="text">{children}</div>
    </div>
  );
}

export function Empty({ children }: Parent): JSX.Element {
  return <p class="empty">{children}</p>;
}

interface ButtonProps extends Parent {
  onClick(): void;
  icon?: IconName;
  /** For a button that is only an icon. */
  label?: string;
  primary?: boolean;
  disabled?: boolean;
}

export function Button({ icon, label, primary, children, onClick, disabled }: ButtonProps): JSX.Element {
  const kind = `button${primary ? ' primary' : ''}${label ? ' bare' : ''}`;
  return (
    <button type="button" class={kind} aria-label={label} title={label} disabled={disabled} onClick={() => onClick()}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function PillLink({ pill, href, onClick }: { pill: Pill; href: string; onClick?(): void }): JSX.Element {
  return (
    <a class={`pill level-${pill.level}`} href={href} onClick={onClick}>
      <LevelIcon level={pill.level} />
      <b>{pill.dimension}</b> {pill.figures}
    </a>
  );
}

export function Labels({ result }: { result: CaseResult }): JSX.Element {
  return (
    <>
      {caseLabels(result).map((label) => (
        <span key={label} class={`tag tag-${label.split(' ')[0]}`}>
          {label}
        </span>
      ))}
    </>
  );
}

const LONG_TEXT = 4_000;

/** Shows any text. Very long text is cut, with a button to show all of it. */
export function LongText({ text }: { text: string }): JSX.Element {
  const [isWhole, setWhole] = useState(false);
  if (text === '') return <div class="text muted">(empty)</div>;
  if (isWhole || text.length <= LONG_TEXT) return <div class="text">{text}</div>;
  return (
    <div class="text">
      {text.slice(0, LONG_TEXT)}…{' '}
      <button type="button" class="link" onClick={() => setWhole(true)}>
        Show all {formatCount(text.length)} characters
      </button>
    </div>
  );
}

/** Names and their values. An absent value is left out. */
export function Facts({ facts }: { facts: [name: string, value: ComponentChildren][] }): JSX.Element {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value !== undefined && value !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{typeof value === 'string' ? <LongText text={value} /> : value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** A collapsible section whose children are rendered only while it is open. */
export function Fold({ summary, children }: Parent & { summary: ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name={isOpen ? 'down' : 'right'} />
        {summary}
      </summary>
      {isOpen && <div class="fold-body">{children}</div>}
    </details>
  );
}

export function Table({ headings, children }: Parent & { headings: string[] }): JSX.Element {
  return (
    <div class="card scrolls">
      <table class="table">
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
