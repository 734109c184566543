import { GripVertical } from 'lucide-react';
import {
  createContext,
  useContext,
  useEffect,
  useEffectEvent,
  useMemo,
  type DragEvent,
  type ReactNode,
} from 'react';
import { createPortal, flushSync } from 'react-dom';
import { movableIn, type MovableList } from '../../shared/editing/places';
import type { Story } from '../../shared/story/story';
import { editStory, toastUndo } from '../story/story-actions';
import { IconButton } from '../ui/button';
import { Keys } from '../ui/keys';
import {
  describePlace,
  holdAt,
  letGo,
  nameOf,
  pickUp,
  placeAfterKey,
  placeUnder,
  useMoving,
  type Held,
} from './moving';
import { showCard } from './use-map-keys';
import './arranging.css';

const LISTS = ['claims', 'scenarios', 'questions'] as const;

/** The cards that can be moved. Undefined for a card that is shown away from the map. */
export const OnMap = createContext<Map<string, MovableList> | undefined>(undefined);

const cardWith = (id?: string): HTMLElement | null =>
  document.querySelector(`.map .card:not(.stale)[data-item="${id}"]`);

export function MoveHandle({ story, id }: { story: Story; id: string }): ReactNode {
  const list = useContext(OnMap)?.get(id);
  if (!list) return null;
  const startDrag = ({ dataTransfer, clientX, clientY }: DragEvent): void => {
    const card = cardWith(id);
    const { left = 0, top = 0 } = card?.getBoundingClientRect() ?? {};
    dataTransfer.effectAllowed = 'move';
    dataTransfer.setData('application/x-amigos-card', id);
    if (card) dataTransfer.setDragImage(card, clientX - left, clientY - top);
    pickUp(story, list, id, true);
  };
  return (
    <IconButton
      small
      draggable
      className="card-handle"
      icon={GripVertical}
      label="Move"
      title="Drag it, or press M and use the arrow keys"
      aria-keyshortcuts="M"
      onClick={() => pickUp(story, list, id)}
      onDragStart={startDrag}
    />
  );
}

function cancel(): void {
  letGo('Not moved.');
}

async function putDown(story: Story, held: Held): Promise<void> {
  const { move } = useMoving.getState();
  if (!move) return cancel();
  letGo();
  if (!(await editStory(story.id, move))) return;
  const done = `Moved ${nameOf(story, held)} to ${describePlace(story, held)}.`;
  // Under another claim the card is made anew, and has to be there before it can take the focus.
  flushSync(() => toastUndo(done));
  showCard(cardWith(held.id));
}

function showTarget(): void {
  const { held, move } = useMoving.getState();
  const column =
    move?.claim !== undefined && document.querySelector(`.map [data-claim="${move.claim ?? ''}"]`);
  (cardWith(move?.before ?? move?.after) ?? (column || cardWith(held?.id)))?.scrollIntoView({
    block: 'nearest',
  });
}

function answer(story: Story, event: Event): void {
  const { held } = useMoving.getState();
  if (!held) return;
  const take = (): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  if (event instanceof KeyboardEvent) {
    const { key } = event;
    if (['Shift', 'Control', 'Alt', 'Meta'].includes(key)) return;
    if (key !== 'Tab') take();
    if (key === 'Enter' || key === ' ') return void putDown(story, held);
    if (!key.startsWith('Arrow')) return cancel();
    holdAt(story, held, placeAfterKey(story, held, key));
    return showTarget();
  }
  if (!(event instanceof MouseEvent) || event.type === 'dragend') return cancel();
  // A page that the keys scroll moves under a resting pointer.
  if (event.type === 'mousemove' && !event.movementX && !event.movementY) return;
  const place = placeUnder(story, held, event);
  if (place ?? event.type !== 'mousemove') holdAt(story, held, place ?? held.from);
  if (place && event.type !== 'mousemove') take();
  if (event.type === 'drop' || event.type === 'click')
    void putDown(story, { ...held, to: place ?? held.from });
}

/** Lets the cards inside be moved: by a drag, by a click on the handle and one on the place, or by the arrow keys. */
export function Arranging({ story, children }: { story: Story; children: ReactNode }): ReactNode {
  const movable = useMemo(
    () => new Map(LISTS.flatMap((list) => movableIn(story, list).map(({ id }) => [id, list] as const))),
    [story],
  );
  const onEvent = useEffectEvent((event: Event) => answer(story, event));
  useEffect(() => {
    const stop = new AbortController();
    for (const type of ['keydown', 'mousemove', 'click', 'dragenter', 'dragover', 'drop', 'dragend'])
      addEventListener(type, (event) => onEvent(event), { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, []);
  // A place is counted among the cards as they stood.
  const layout = LISTS.map((list) =>
    movableIn(story, list).map((card) => [card.id, 'claim' in card && card.claim]),
  ).join();
  useEffect(() => () => letGo(useMoving.getState().held && 'Not moved: the map has changed.'), [layout]);
  return (
    <OnMap value={movable}>
      {children}
      {createPortal(<MoveHint />, document.body)}
    </OnMap>
  );
}

function MoveHint(): ReactNode {
  const { held, said } = useMoving();
  const isShown = held && !held.isDragged;
  return (
    <div className={isShown ? 'move-hint' : 'move-said visually-hidden'}>
      <p aria-live="assertive" aria-atomic>
        {said}
      </p>
      <p className="muted small" aria-live="polite">
        {isShown && (
          <>
            Click its new place, or use the arrow keys
            {held.list !== 'claims' && ': left and right change the claim'}. <Keys keys="Enter" /> puts it
            down, <Keys keys="Esc" /> cancels.
          </>
        )}
      </p>
    </div>
  );
}
