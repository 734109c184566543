import { useEffect, useRef, useState, type KeyboardEvent, type RefObject } from 'react';
import { ANY_CELL } from '../../shared/tables/describe-atoms';
import { isDecided } from '../../shared/tables/outcomes';
import { plural } from '../../shared/text/plural';
import { toast } from '../ui/toasts';
import { blankRule, clipboardCells, nextCursor, type Cursor } from './grid-input';
import { cellText, type GridColumn, type GridRow } from './grid-model';
import { pasteCells } from './paste-cells';
import type { TableEditor } from './use-table-editor';

export interface GridProps {
  editor: TableEditor;
  rows: GridRow[];
  columns: GridColumn[];
  cursor: Cursor;
  /** With `id`, the cursor goes to that column as soon as it exists. */
  onCursor: (cursor: Cursor, id?: string) => void;
  onOpenRow: (row: GridRow) => void;
  /** Moves the focus to what is said about the current column. */
  onOpenColumn: () => void;
  onAddColumn: () => void;
}

interface Typed {
  text: string;
  selected?: boolean;
}

interface GridEditing {
  typed?: Typed;
  setTyped: (typed: Typed) => void;
  begin: () => void;
  commit: () => void;
  onKeyDown: (event: KeyboardEvent) => void;
  onFieldKeyDown: (event: KeyboardEvent) => void;
}

/** What keys and the clipboard do in the grid. */
export function useGridEditing(props: GridProps, grid: RefObject<HTMLElement | null>): GridEditing {
  const { editor, rows, columns, cursor, onCursor } = props;
  const { table, edit, settle } = editor;
  const [typed, show] = useState<Typed>();
  // A key and the blur that it causes both end the typing, within one render.
  const latest = useRef<Typed>(undefined);
  const setTyped = (next?: Typed): void => show((latest.current = next));
  const [row, column] = [rows[cursor.row], columns[cursor.column]];
  const size = { row: rows.length, column: columns.length };

  /** Returns the id of the rule, if writing made one. */
  const write = (entered: string): string | undefined => {
    if (!row || !column) return undefined;
    const text = entered.trim() || (row.side === 'when' ? ANY_CELL : '');
    if (text === cellText(column, row)) return undefined;
    if (column.open && row.side === 'then' && table.outcomes.length === 1 && isDecided({ then: [text] })) {
      void settle(column.open.id, { kind: 'answered', outcomes: [text] });
    } else if (column.rule) {
      edit({ type: 'cell', rule: column.rule.id, side: row.side, at: row.at, text });
    } else {
      // Narrowing an unspecified column parts it, so that each part can get its own answer.
      const rule = blankRule(table, column.when);
      rule[row.side][row.at] = text;
      edit({ type: 'put-rule', rule });
      return rule.id;
    }
    return undefined;
  };

  const commit = (key?: string): void => {
    const { current } = latest;
    if (!current) return;
    setTyped(undefined);
    const made = write(current.text);
    const next = (key && nextCursor(cursor, key, size)) || cursor;
    if (key || made) onCursor(next, next.column === cursor.column ? made : undefined);
  };

  const begin = (): void => {
    if (row && column) setTyped({ text: cellText(column, row), selected: true });
  };

  const onFieldKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, nativeEvent } = event;
    const moves: Record<string, string | undefined> = {
      Enter: shiftKey ? 'ArrowUp' : 'ArrowDown',
      Tab: shiftKey ? 'ArrowLeft' : 'ArrowRight',
      ArrowUp: key,
      ArrowDown: key,
    };
    if (nativeEvent.isComposing || (key !== 'Escape' && !moves[key])) return;
    event.preventDefault();
    if (key === 'Escape') setTyped(undefined);
    else commit(moves[key]);
    grid.current?.focus();
  };

  const actionFor = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => unknown) | undefined => {
    const rule = column?.rule;
    if (key === 'Enter' && (ctrlKey || metaKey)) return props.onAddColumn;
    if (altKey && rule && (key === 'ArrowLeft' || key === 'ArrowRight'))
      return () =>
        edit({
          type: 'move-rule',
          rule: rule.id,
          to: Math.max(0, cursor.column + (key === 'ArrowLeft' ? -1 : 1)),
        });
    const next = nextCursor(cursor, key, size);
    if (next) return () => onCursor(next);
    if (key === 'Enter' || key === 'F2')
      return row && column ? begin : row ? () => props.onOpenRow(row) : props.onOpenColumn;
    if ((key === 'Delete' || key === 'Backspace') && rule) {
      if (row) return () => write('');
      return () =>
        props.editor.editAndTell(`Deleted column ${column.number}.`, { type: 'remove-rule', rule: rule.id });
    }
    // AltGr, which types < and [ on many keyboards, is reported as Ctrl with Alt.
    const types = key.length === 1 && !metaKey && (!ctrlKey || altKey);
    return types && row && column ? () => setTyped({ text: key.trim() }) : undefined;
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const action = event.target === event.currentTarget ? actionFor(event) : undefined;
    if (!action) return;
    event.preventDefault();
    action();
  };

  // Clipboard events go to the document when the focus is not in a field.
  useEffect(() => {
    const onPaste = (event: ClipboardEvent): void => {
      const block = clipboardCells(event.clipboardData?.getData('text/plain') ?? '');
      const single = block.flat().length === 1;
      if (!grid.current?.contains(document.activeElement) || (single && latest.current)) return;
      event.preventDefault();
      if (single) return onCursor(cursor, block[0]?.[0] && write(block[0][0]));
      setTyped(undefined);
      grid.current.focus();
      const paste = pasteCells(table, columns, cursor, block);
      if ('refusal' in paste) return toast(paste.refusal);
      props.editor.editAndTell(
        `Pasted ${plural(paste.edits.length, 'column')}. ${paste.note}`.trim(),
        ...paste.edits,
      );
    };
    const onCopy = (event: ClipboardEvent): void => {
      if (document.activeElement !== grid.current || !column) return;
      event.preventDefault();
      event.clipboardData?.setData(
        'text/plain',
        (row ? [row] : rows).map((each) => cellText(column, each)).join('\n'),
      );
    };
    document.addEventListener('paste', onPaste);
    document.addEventListener('copy', onCopy);
    return () => {
      document.removeEventListener('paste', onPaste);
      document.removeEventListener('copy', onCopy);
    };
  });

  return { typed, setTyped, begin, commit: () => commit(), onKeyDown, onFieldKeyDown };
}
