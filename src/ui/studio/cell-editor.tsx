import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { CellText } from '../parts/grid.js';

interface CellProps {
  label: string;
  value: string;
  isChanged: boolean;
  onChange(value: string): void;
}

/** A cell's text box. It passes on the typed text when it unmounts, even if it was only scrolled out of view. */
function Box({ label, value, onChange, onDone }: CellProps & { onDone(refocus: boolean): void }): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const isCancelled = useRef(false);
  useLayoutEffect(() => {
    const element = box.current as HTMLTextAreaElement;
    element.value = value;
    // A text box changes line endings, which must not count as an edit.
    const before = element.value;
    element.focus();
    element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    return () => {
      if (!isCancelled.current && element.value !== before) onChange(element.value);
    };
  }, []);
  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== 'Escape' && (event.key !== 'Enter' || event.shiftKey))) return;
    event.preventDefault();
    isCancelled.current = event.key === 'Escape';
    onDone(true);
  }
  return <textarea ref={box} aria-label={label} onKeyDown={onKeyDown} onBlur={() => onDone(false)} />;
}

export function EditableCell(props: CellProps): JSX.Element {
  const [isEditing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  function onDone(refocus: boolean): void {
    if (refocus) button.current?.focus();
    setEditing(false);
  }
  return (
    <div class={props.isChanged ? 'cell changed' : 'cell'}>
      <button
        ref={button}
        type="button"
        aria-label={`${props.label}: ${props.value.slice(0, 100)}`}
        onClick={() => setEditing(true)}
      >
        <CellText text={props.value} />
      </button>
      {isEditing && <Box {...props} onDone={onDone} />}
    </div>
  );
}
