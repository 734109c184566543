import { Check, ClipboardCopy, Download, FlaskConical, Plus, Settings2, Trash2 } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import type { Table } from '../../shared/story/table';
import { editAndTell, editStory } from '../story/story-actions';
import { Badge, OriginLabel } from '../ui/badge';
import { Button } from '../ui/button';
import { handFocus } from '../ui/hand-focus';
import { Menu } from '../ui/menu';
import { ColumnDetails } from './column-details';
import { ConflictQuestion } from './conflict-question';
import { DecidedMeter } from './decided-meter';
import { blankRule, type Cursor } from './grid-input';
import { gridColumns, gridRows, type GridRow } from './grid-model';
import { OpenQuestion } from './open-question';
import { ReadBackList } from './read-back';
import { RowDialog } from './row-dialog';
import { copyAsMarkdown, saveCases, saveTable } from './table-actions';
import { POLICY_NAMES, TableDialog } from './table-dialog';
import { gridWidth, TableGrid } from './table-grid';
import { CellProblems, TableNotices } from './table-notices';
import { useAnalysis } from './use-analysis';
import { useInStep } from './use-in-step';
import { useTableEditor } from './use-table-editor';

export function TableSection({
  view,
  saved,
  focus,
}: {
  view: StoryView;
  saved: Table;
  focus?: string;
}): ReactNode {
  const { story } = view;
  const editor = useTableEditor(story.id, saved);
  const { table, edit } = editor;
  const analysed = useAnalysis(table);
  const rows = useMemo(() => gridRows(table), [table]);
  const columns = useMemo(() => gridColumns(table, analysed), [table, analysed]);
  const inStep = useInStep(story, analysed);
  const [dialog, setDialog] = useState<'table' | Omit<GridRow, 'name'>>();
  const section = useRef<HTMLElement>(null);
  const focusOn = (selector: string): void => section.current?.querySelector<HTMLElement>(selector)?.focus();

  // The cursor follows its column by id, and keeps its place when that column goes. It starts on the first question.
  const [held, setHeld] = useState<Cursor & { id?: string }>();
  const open = columns.filter((column) => column.open);
  const wanted = held ? held.id : (open.find((column) => column.open?.id === focus) ?? open[0])?.id;
  const found = columns.findIndex(({ id }) => id === wanted);
  const cursor = {
    row: Math.min(held?.row ?? -1, rows.length - 1),
    column: found >= 0 ? found : Math.min(held?.column ?? 0, columns.length - 1),
  };
  const moveTo = (next: Cursor, id = columns[next.column]?.id): void => setHeld({ ...next, id });
  const show = (id: string | undefined, row = -1): void => {
    moveTo(
      {
        row,
        column: Math.max(
          0,
          columns.findIndex((column) => column.id === id),
        ),
      },
      id,
    );
    if (row >= 0) focusOn('[role=grid]');
  };
  const current = columns[cursor.column];
  const askedAt = Math.max(
    0,
    open.findIndex((column) => column === current),
  );
  const asked = open[askedAt]?.open;

  const isFocused =
    focus !== undefined && (focus === table.id || open.some((column) => column.open?.id === focus));
  useEffect(() => {
    if (isFocused) section.current?.scrollIntoView({ block: 'nearest' });
  }, [isFocused]);

  const addColumn = (): void => {
    const rule = blankRule(table);
    edit({ type: 'put-rule', rule });
    show(rule.id, 0);
  };
  const reject = (): Promise<unknown> =>
    editAndTell(story.id, `Removed “${table.name}”.`, { type: 'reject', items: [table.id] });
  const notices = analysed && { view, editor, analysed, inStep, onShow: show };

  return (
    <section
      ref={section}
      className="stack table-section"
      style={{ maxWidth: gridWidth(columns.length) }}
      aria-label={`Table: ${table.name}`}
    >
      <div className="row wrap">
        <h2>{table.name}</h2>
        {table.hitPolicy !== 'unique' && <Badge>{POLICY_NAMES[table.hitPolicy]}</Badge>}
        <span className="grow row">
          <OriginLabel origin={table.origin} />
        </span>
        <DecidedMeter analysis={analysed?.analysis} />
        {table.state === 'proposed' && (
          <>
            <Button
              small
              variant="primary"
              icon={Check}
              onClick={() => void editStory(story.id, { type: 'accept', items: [table.id] })}
            >
              Accept table
            </Button>
            <Button small onClick={() => void reject()}>
              Reject
            </Button>
          </>
        )}
        <Menu
          label={`More for ${table.name}`}
          items={[
            { label: 'Name, wording and overlaps…', icon: Settings2, onSelect: () => setDialog('table') },
            { label: 'Copy as Markdown', icon: ClipboardCopy, onSelect: () => copyAsMarkdown(table) },
            { label: 'Save as Excel workbook', icon: Download, onSelect: () => saveTable(table, 'xlsx') },
            { label: 'Save as CSV', icon: Download, onSelect: () => saveTable(table, 'csv') },
            { label: 'Save as DMN', icon: Download, onSelect: () => saveTable(table, 'dmn') },
            { label: 'Save test cases as CSV', icon: FlaskConical, onSelect: () => saveCases(table) },
            { label: 'Remove table', icon: Trash2, danger: true, onSelect: () => void reject() },
          ]}
        />
      </div>
      <div className="stack tight">
        <TableGrid
          {...{ editor, rows, columns, cursor }}
          asked={asked?.id}
          onCursor={moveTo}
          onOpenRow={setDialog}
          onAddColumn={addColumn}
          onOpenColumn={() => focusOn(`${current?.open ? '.ask.open' : '.column-details'} [data-first]`)}
        />
        <div className="row wrap grid-tools">
          <Button small variant="quiet" icon={Plus} aria-label="Add column" onClick={addColumn}>
            Column
          </Button>
          <Button
            small
            variant="quiet"
            icon={Plus}
            aria-label="Add condition"
            onClick={() => setDialog({ side: 'when', at: table.conditions.length })}
          >
            Condition
          </Button>
          <Button
            small
            variant="quiet"
            icon={Plus}
            aria-label="Add outcome"
            onClick={() => setDialog({ side: 'then', at: table.outcomes.length })}
          >
            Outcome
          </Button>
          <span className="muted small grid-hint">Type to edit a cell, or paste from a spreadsheet.</span>
        </div>
      </div>
      <div className="stack table-below">
        {notices && <CellProblems {...notices} />}
        {asked && (
          <OpenQuestion
            view={view}
            editor={editor}
            column={asked}
            paging={{ at: askedAt, count: open.length, onTurn: (at) => show(open[at]?.id) }}
            onSettled={() => {
              show(
                open.length > 1
                  ? open[(askedAt + 1) % open.length]?.id
                  : (open[askedAt]?.rule?.id ?? asked.id),
              );
              handFocus(section.current, section.current?.querySelector<HTMLElement>('[role=grid]'));
            }}
          />
        )}
        {analysed && <ConflictQuestion story={story} editor={editor} analysed={analysed} onShow={show} />}
        <ReadBackList story={story} table={table} />
        {notices && <TableNotices {...notices} />}
        {current?.rule && current.number && !current.open && (
          <ColumnDetails {...{ view, editor, inStep }} rule={current.rule} number={current.number} />
        )}
      </div>
      {dialog === 'table' && <TableDialog editor={editor} onClose={() => setDialog(undefined)} />}
      {typeof dialog === 'object' && (
        <RowDialog editor={editor} side={dialog.side} at={dialog.at} onClose={() => setDialog(undefined)} />
      )}
    </section>
  );
}
