import { LoaderCircle } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { describeImport, withNews } from '../../shared/api/describe-import';
import { BOTH_CHANGED } from '../../shared/api/import';
import type { ReadOptions } from '../../shared/import/entry';
import { draftFrom, type Side } from '../../shared/import/take-side';
import { plural } from '../../shared/text/plural';
import { call } from '../client/call';
import { go, goToStory } from '../client/navigation';
import { toastUndo } from '../story/story-actions';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Select } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { PreviewList, type PreviewRow } from './preview-list';
import { ReadingOptions } from './reading-options';
import { SectionList } from './section-list';
import { useImportPreview, type PreviewedFile } from './use-import-preview';

const NOTES_SHOWN = 200;

function placeOf({ format, stories }: PreviewedFile['preview'], line: number): string | null | undefined {
  return format === 'tickets' ? stories.find((story) => story.line === line)?.key : `Line ${line}`;
}

function Notes({ sources }: { sources: PreviewedFile[] }): ReactNode {
  const notes = sources.flatMap(({ file, preview }) =>
    // Such a story says so itself, beside its choices.
    preview.notes
      .filter(({ message }) => message !== BOTH_CHANGED)
      .map(({ line, message }) => ({
        place: [sources.length > 1 && file.name, line && placeOf(preview, line)].filter(Boolean).join(' · '),
        message,
      })),
  );
  if (notes.length === 0) return null;
  return (
    <details className="import-notes" open={notes.length <= 2}>
      <summary>{plural(notes.length, 'thing')} to know</summary>
      <ul className="plain-list small" tabIndex={0} aria-label="Things to know">
        {notes.slice(0, NOTES_SHOWN).map(({ place, message }, at) => (
          <li key={at}>
            <span className="muted">{place}</span> {message}
          </li>
        ))}
        {notes.length > NOTES_SHOWN && (
          <li className="muted">And {plural(notes.length - NOTES_SHOWN, 'other')}.</li>
        )}
      </ul>
    </details>
  );
}

function asChosen(story: PreviewRow['story'], side: Side | undefined): PreviewRow['story'] {
  const { conflict } = story;
  const isChanged = conflict && side && draftFrom(side, conflict.mine, conflict.theirs) !== conflict.mine;
  return isChanged ? { ...story, outcome: 'updated' } : story;
}

export function PreviewDialog(props: {
  files: File[];
  onBack: () => void;
  onImported?: () => void;
  onClose: () => void;
}): ReactNode {
  const { files, onBack, onClose, onImported = onClose } = props;
  const [options, setOptions] = useState<ReadOptions[]>(() => files.map(() => ({})));
  const [shown, setShown] = useState(0);
  const [unticked, setUnticked] = useState<ReadonlySet<string>>(new Set());
  const [take, setTake] = useState<Record<string, Side | undefined>>({});
  const { sources, isStale, failure } = useImportPreview(files, options);
  const importing = useAction();

  const rows = useMemo(
    () =>
      (sources ?? []).flatMap(({ preview }, source) =>
        preview.stories.map((story): PreviewRow => ({
          story: asChosen(story, take[story.id]),
          hasLine: preview.format !== 'tickets',
          side: take[story.id],
          source,
          id: `${source}:${story.line}:${story.position}`,
        })),
      ),
    [sources, take],
  );
  const ticked = rows.filter(({ id }) => !unticked.has(id)).map(({ story }) => story);
  const news = withNews(ticked).length;
  const source = sources?.[shown];

  async function importTicked(): Promise<void> {
    const leftOut = rows.filter(({ id }) => unticked.has(id));
    const sides = Object.fromEntries(rows.flatMap(({ story, side }) => (side ? [[story.id, side]] : [])));
    const readable = (sources ?? []).flatMap(({ file, preview }, at) =>
      preview.failure
        ? []
        : {
            ...file,
            take: sides,
            leaveOut: leftOut.flatMap((row) => (row.source === at ? row.story.position : [])),
          },
    );
    const { stories, undoable } = await call('backlog.import', { files: readable });
    (undoable ? toastUndo : toast)(`Imported ${describeImport(withNews(stories))}`);
    onImported();
    if (stories[0] && stories.length === 1) goToStory(stories[0].id, 'draft');
    else go({ screen: 'backlog' });
  }

  return (
    <Dialog
      wide
      title="Import stories"
      onClose={onClose}
      onSubmit={() => importing.run(importTicked)}
      footer={
        <>
          <p className="grow muted" role="status">
            {rows.length > 0 && describeImport(ticked)}
          </p>
          <Button onClick={onBack}>Back</Button>
          <Button type="submit" variant="primary" busy={importing.busy} disabled={isStale || news === 0}>
            {news > 0
              ? `Import ${plural(news, 'story', 'stories')}`
              : isStale
                ? 'Import'
                : 'Nothing to import'}
          </Button>
        </>
      }
    >
      <FailureNotice failure={importing.failure ?? failure} />
      {!sources && !failure && (
        <p className="row muted">
          <LoaderCircle className="spin" /> Reading…
        </p>
      )}
      {sources?.map(({ preview }, at) => (
        <FailureNotice key={at} failure={preview.failure} />
      ))}
      {source && (
        <ReadingOptions
          preview={source.preview}
          options={options[shown] ?? {}}
          onChange={(changed) => setOptions(options.map((others, at) => (at === shown ? changed : others)))}
        >
          {files.length === 1 ? (
            <strong className="truncate">{source.file.name}</strong>
          ) : (
            <Select label="File" hideLabel value={shown} onChange={(at) => setShown(Number(at))}>
              {files.map(({ name }, at) => (
                <option key={at} value={at}>
                  {name}
                </option>
              ))}
            </Select>
          )}
        </ReadingOptions>
      )}
      {rows.length > 0 && (
        <PreviewList
          rows={rows}
          unticked={unticked}
          onUntick={setUnticked}
          source={shown}
          onShow={setShown}
          onChoose={(story, side) => setTake({ ...take, [story]: side })}
        />
      )}
      <SectionList sections={source?.preview.sections} />
      {sources && <Notes sources={sources} />}
    </Dialog>
  );
}
