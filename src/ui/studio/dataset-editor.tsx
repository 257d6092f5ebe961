import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { groupBy } from '../../common/collections.js';
import { plural } from '../../common/text.js';
import type { DatasetView, SuiteView } from '../../report/html-studio.js';
import { suiteKey } from '../../results/results.js';
import type { Listed } from '../listing.js';
import { Button, Notice } from '../parts/basics.js';
import { type Column, Grid } from '../parts/grid.js';
import { type ResultRow, statusColumn, turnResultColumns, widthFor } from '../parts/result-columns.js';
import type { Route } from '../route.js';
import { request } from './api.js';
import { EditableCell } from './cell-editor.js';
import { ColumnDialog } from './column-dialog.js';
import { type Draft, type DraftRow, draftOf, savedCell, withCell, withoutRow, withRows, withTable } from './draft.js';
import type { Session } from './session.js';

const SAMPLE_ROWS = 50;

type Row = ResultRow & DraftRow & { number: number };
type UpdateDraft = (change: (draft: Draft) => Draft) => void;

interface EditorProps {
  session: Session;
  agent: string;
  suite: SuiteView;
  saved: DatasetView;
  /** The suite's cases, and those of them that match the search. */
  cases: Listed[];
  shown: Listed[];
  route: Route;
}

/** Each row with the case that it is a turn of. They are matched by their cells, since rows may share a line. */
function rowsOf(draft: Draft, cases: Listed[]): Row[] {
  const turns = groupBy(
    cases.flatMap((listed) => listed.script.map((_, turn) => ({ listed, turn }))),
    ({ listed, turn }) => JSON.stringify(listed.script[turn]?.cells),
  );
  return draft.rows.map((row, index) => {
    const found = row.from === undefined ? undefined : turns.get(JSON.stringify(draft.saved.rows[row.from]))?.shift();
    const isChanged = row.cells.some((cell, column) => cell !== savedCell(draft, row, column));
    return {
      ...row,
      ...found,
      ...(found && isChanged && { listed: { ...found.listed, mark: 'edited' } }),
      number: index + 1,
    };
  });
}

function columnsOf(
  draft: Draft,
  rows: Row[],
  change: UpdateDraft,
  openColumn: (column: number) => void,
): Column<Row>[] {
  const { readOnly, used, thread } = draft.saved;
  const inputs = draft.columns.map(({ name }, at): Column<Row> => {
    const sample = rows.slice(0, SAMPLE_ROWS).map((row) => savedCell(draft, row, at));
    const column = {
      key: `input:${name}`,
      label: name,
      width: Math.max(140, widthFor(name, sample)),
      value: ({ cells }: Row) => cells[at],
    };
    if (readOnly) return column;
    const menu = !used.includes(name) && (
      <Button icon="edited" label={`Rename or remove ${name}`} onClick={() => openColumn(at)} />
    );
    const render = (row: Row): JSX.Element => (
      <EditableCell
        label={`${name}, row ${row.number}`}
        value={row.cells[at] ?? ''}
        isChanged={row.cells[at] !== savedCell(draft, row, at)}
        onChange={(value) => change((now) => withCell(now, row.key, at, value))}
      />
    );
    return { ...column, render, control: name === thread ? <span class="tag">thread</span> : menu };
  });
  const numbers: Column<Row> = {
    key: 'row',
    label: 'Row',
    width: 84,
    value: ({ number }) => number,
    render: ({ number, key }) => (
      <div class="row-number">
        {number}
        {!readOnly && (
          <Button icon="trash" label={`Remove row ${number}`} onClick={() => change((now) => withoutRow(now, key))} />
        )}
      </div>
    ),
  };
  return [
    statusColumn(),
    numbers,
    ...inputs.filter(({ label }) => used.includes(label)),
    ...turnResultColumns(rows),
    ...inputs.filter(({ label }) => !used.includes(label)),
  ];
}

function ThreadPicker({ session, agent, suite, saved }: EditorProps): JSX.Element {
  const choose = (column: string): Promise<void> =>
    session.edit({ kind: 'thread', agent, suite: suite.name, revision: suite.revision, column: column || undefined });
  return (
    <label class="row muted" title="Rows that share a value in this column are the turns of one conversation.">
      Thread column
      <select value={saved.thread ?? ''} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="">None</option>
        {saved.columns.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function DatasetEditor(props: EditorProps): JSX.Element {
  const { session, agent, suite, saved, cases, shown, route } = props;
  const key = suiteKey(agent, suite.name);
  const clean = useMemo(() => draftOf(saved), [saved]);
  const draft = session.drafts.get(key) ?? clean;
  const [openColumn, setOpenColumn] = useState<number>();
  const [reveal, setReveal] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const change: UpdateDraft = (apply) =>
    session.setDraft(key, apply(session.drafts.get(key) ?? draftOf(session.datasets.get(key) ?? saved)));
  const rows = useMemo(() => rowsOf(draft, cases), [draft, cases]);
  const columns = useMemo(() => columnsOf(draft, rows, change, setOpenColumn), [rows]);
  const visible = useMemo(() => {
    const ids = new Set(shown.map(({ id }) => id));
    return rows.filter(({ listed }) => !listed || listed.mark === 'edited' || ids.has(listed.id));
  }, [rows, shown]);

  function append(add: (now: Draft) => Draft): void {
    change(add);
    setReveal(session.drafts.get(key)?.rows[draft.rows.length]?.key);
  }
  function importFile(input: HTMLInputElement): void {
    const [file] = input.files ?? [];
    if (!file) return;
    void session.act(async () => {
      const query = new URLSearchParams(draft.columns.map(({ name }) => ['column', name]));
      const table = await request<DatasetView>(`studio/csv?${query}`, file).finally(() => input.form?.reset());
      append((now) => withTable(now, table));
      session.say({
        tone: 'info',
        text: `Added ${plural(table.rows.length, 'row')} from ${file.name}. Save to keep them.`,
      });
    });
  }

  const isDirty = draft !== clean;
  const isSaving = isDirty && session.pending > 0;
  return (
    <>
      {saved.readOnly && suite.version === undefined && <Notice tone="info">{saved.readOnly}</Notice>}
      {isDirty && !isSaving && draft.saved.revision !== saved.revision && (
        <Notice tone="error">
          {saved.file} has changed on disk, so your changes cannot be saved over it. Copy what you need, then discard
          them.
        </Notice>
      )}
      <form class="actions" inert={isSaving}>
        {!saved.readOnly && (
          <>
            <Button icon="plus" onClick={() => append((now) => withRows(now, [now.columns.map(() => '')]))}>
              Add row
            </Button>
            <Button icon="plus" onClick={() => setOpenColumn(draft.columns.length)}>
              Add column
            </Button>
            <Button onClick={() => picker.current?.click()}>Import CSV</Button>
            <input
              ref={picker}
              type="file"
              accept=".csv,.tsv"
              hidden
              onChange={(event) => importFile(event.currentTarget)}
            />
          </>
        )}
        {suite.version === undefined && <ThreadPicker {...props} />}
        {!saved.readOnly && (
          <div class="actions pushed">
            <small role="status">{isDirty ? 'Unsaved changes' : 'Saved'}</small>
            <Button disabled={!isDirty} onClick={() => session.setDraft(key, undefined)}>
              Discard
            </Button>
            <Button primary={isDirty} onClick={() => session.save()}>
              Save
            </Button>
          </div>
        )}
      </form>
      {/* Editing is disabled during a save, because an edit would apply to the old version of the file. */}
      <div class="grid-holder" inert={isSaving}>
        <Grid
          label="Dataset"
          columns={columns}
          rows={visible}
          keyOf={(row) => row.key}
          sort={route.sort}
          reveal={reveal}
        />
      </div>
      {openColumn !== undefined && (
        <ColumnDialog
          draft={draft}
          column={openColumn}
          onClose={(changed) => {
            if (changed) session.setDraft(key, changed);
            setOpenColumn(undefined);
          }}
        />
      )}
    </>
  );
}
