import { lazy, Suspense, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { PassageUse } from '../../shared/basis/passage-uses';
import type { StoryView } from '../../shared/status/view';
import { useNavigation } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { REPEATS } from '../ui/act-once';
import { toast } from '../ui/toasts';
import type { DraftCursor } from './draft-editor';
import { saveDrafts, typeDraft } from './draft-store';
import { lookOf } from './outcomes';
import { PassageCards } from './passage-cards';

const DraftEditor = lazy(() => import('./draft-editor'));
const TO_LOOK_AT = ['contradicted', 'stale', 'unused'] as const;

/** The draft's editor, with what came of each passage, and the cards of the one that the cursor is in. */
export function MarkedDraft({ view, text }: { view: StoryView; text: string }): ReactNode {
  const { story, status } = view;
  const [cursor, setCursor] = useState<DraftCursor | null>(null);
  const [chosen, setChosen] = useState<PassageUse>();
  // Core reads the passages, since that would hold up the keys in a long draft.
  const { data, reload } = useCoreQuery('story.passages', { story: story.id });
  const read = useRef(story);
  useEffect(() => {
    if (read.current !== story) reload();
    read.current = story;
  }, [story, reload]);
  // Before any review all of it is unused, which goes without saying.
  const marked = useMemo(
    () =>
      data && status === 'draft'
        ? { ...data, passages: data.passages.filter(({ items }) => items.length > 0) }
        : data,
    [data, status],
  );

  const isShown = chosen !== undefined;
  useEffect(() => void (isShown && cursor?.keepInView()), [isShown, cursor]);

  const { route } = useNavigation();
  const followed = useRef<typeof route>(undefined);
  useEffect(() => {
    const card = route.screen === 'story' && route.focus;
    if (!card || !cursor || marked?.draft !== text || followed.current === route) return;
    followed.current = route;
    const holding = marked.passages.filter(({ items }) => items.includes(card));
    const own = holding.filter(({ items }) => items[0] === card);
    if (holding.length > 0) cursor.goTo((use) => (own.length > 0 ? own : holding).includes(use));
    else toast('The draft no longer has the words that this card came from.');
  }, [route, cursor, marked, text]);

  const groups = useMemo(
    () => TO_LOOK_AT.map((outcome) => marked?.passages.filter((use) => use.outcome === outcome) ?? []),
    [marked],
  );
  return (
    <div className="draft-text">
      <Suspense fallback={<div className="draft-editor" />}>
        <DraftEditor
          ref={setCursor}
          {...{ text, marked }}
          language={story.language}
          onChange={(typed) => typeDraft(story.id, typed, story.draft)}
          onBlur={saveDrafts}
          onChoose={setChosen}
        />
      </Suspense>
      {chosen && <PassageCards view={view} use={chosen} />}
      {Boolean(marked?.passages.length) && (
        <div className="draft-legend row wrap small">
          <span className="grow muted">{!chosen && 'Click a sentence to see its cards.'}</span>
          {groups.map(
            ([first, ...others]) =>
              first && (
                <button
                  key={first.outcome}
                  type="button"
                  className={`draft-tag ${first.outcome} tone-${lookOf(first).tone}`}
                  title="Go to the next one"
                  disabled={!cursor}
                  {...REPEATS}
                  onClick={() => cursor?.goTo(({ outcome }) => outcome === first.outcome)}
                >
                  {others.length + 1} {lookOf(first).tag.toLowerCase()}
                </button>
              ),
          )}
        </div>
      )}
      <span className="visually-hidden" aria-live="polite">
        {chosen && `Passage: ${lookOf(chosen).tag}. Tab leads to its cards.`}
      </span>
    </div>
  );
}
