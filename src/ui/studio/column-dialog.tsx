import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { looseName } from '../../common/template.js';
import { Button } from '../parts/basics.js';
import { Dialog } from './dialog.js';
import { columnNamed, type Draft, withColumn, withColumnNamed, withoutColumn } from './draft.js';

interface ColumnDialogProps {
  draft: Draft;
  /** The column's index. For a new column, it is one past the last. */
  column: number;
  onClose(changed?: Draft): void;
}

export function ColumnDialog({ draft, column, onClose }: ColumnDialogProps): JSX.Element {
  const current = draft.columns[column]?.name;
  const [typed, setTyped] = useState(current ?? '');
  const name = typed.trim();
  const isTaken = ![-1, column].includes(columnNamed(draft, name));
  const isValid = looseName(name) !== '' && !isTaken;
  function apply(): void {
    if (isValid) onClose(current === undefined ? withColumn(draft, name) : withColumnNamed(draft, column, name));
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    apply();
  }
  return (
    <Dialog title={current === undefined ? 'Add a column' : `The column ${current}`} onClose={() => onClose()}>
      <input
        aria-label="Name"
        placeholder="Name"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {isTaken && <small role="alert">Another column has this name.</small>}
      <div class="actions">
        <Button primary disabled={!isValid} onClick={apply}>
          {current === undefined ? 'Add' : 'Rename'}
        </Button>
        {current !== undefined && (
          <Button icon="trash" onClick={() => onClose(withoutColumn(draft, column))}>
            Remove the column
          </Button>
        )}
      </div>
    </Dialog>
  );
}
