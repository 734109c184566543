import { Check, CheckCheck, MessageCircle, Pencil, X } from 'lucide-react';
import { useContext, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { textOf } from '../../shared/story/describe-item';
import { findItem, type Item } from '../../shared/story/item';
import { itemsOf } from '../../shared/story/story';
import { quoted, trimOf } from '../../shared/text/plain-text';
import { plural } from '../../shared/text/plural';
import { FindingList } from '../checks/finding-list';
import { editAndTell, editStory } from '../story/story-actions';
import { useHasTyping, useOpenForm } from '../story/use-open-form';
import { Badge, OriginLabel, type Tone } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { Menu, type MenuItem } from '../ui/menu';
import { MoveHandle } from './arranging';
import { AnswerAbout, useAsking } from './ask-about';
import { CardComments, CommentForm } from './card-comments';
import { DraftLink } from './draft-link';
import { FindingsAcross } from './findings-across';
import { useDropMark } from './moving';

/** This finding is drawn as a gap in the map, not as a remark on its card. */
export const UNSHOWN_CLAIM = 'claim-without-scenario';

interface CardProps {
  view: StoryView;
  item: Item;
  /** Names the card for screen readers, such as “Claim: …”. */
  label: string;
  tone: Tone;
  /** It waits for a person. By default a proposal does. */
  undecided?: boolean;
  /** In place of Accept and Reject. */
  actions?: ReactNode;
  /** The proposed scenarios that are accepted along with it. */
  examples?: string[];
  /** The proposed claim that is accepted along with it. */
  claim?: Item;
  onEdit?: () => void;
  /** Other words are on show than those that Accept would take. */
  isEditing?: boolean;
  menu?: (MenuItem | false)[];
  children: ReactNode;
}

export async function reject(story: string, item: Item): Promise<void> {
  const done = item.state === 'proposed' ? 'Rejected. It will not be proposed again.' : 'Removed.';
  await editAndTell(story, done, { type: 'reject', items: [item.id] });
}

function Decision({ view, item, examples = [], claim }: CardProps): ReactNode {
  const story = view.story.id;
  const accept = (): void => {
    const words = quoted(trimOf(textOf(findItem(itemsOf(view.story), item.id), view.story.language), '.'));
    const done = `${item.retires ? 'Retired' : 'Accepted'} ${words}.`;
    void editAndTell(story, done, { type: 'accept', items: [item.id, ...examples] });
  };
  const along = claim ? [claim.id] : examples;
  const others = claim
    ? `its claim${claim.revises ? '’s new words' : ''}`
    : plural(examples.length, 'example');
  return (
    <>
      <Button
        small
        icon={along.length > 0 ? CheckCheck : Check}
        aria-keyshortcuts="A"
        data-along={along.join(' ') || undefined}
        onClick={accept}
      >
        {item.retires ? 'Retire it' : along.length > 0 ? `Accept with ${others}` : 'Accept'}
      </Button>
      <Button small variant="quiet" icon={X} aria-keyshortcuts="R" onClick={() => void reject(story, item)}>
        {item.retires ? 'Keep it' : 'Reject'}
      </Button>
    </>
  );
}

/** One item on the map, with its origin, its findings and the ways to decide it. */
export function Card(props: CardProps): ReactNode {
  const { view, item, label, tone, actions, examples = [], onEdit, menu = [], children } = props;
  const proposed = item.state === 'proposed' && actions === undefined;
  const findings = [...view.findings, ...useContext(FindingsAcross)].filter(
    (finding) => finding.item === item.id && finding.check !== UNSHOWN_CLAIM,
  );
  const remove = { label: 'Remove', icon: X, danger: true, onSelect: () => void reject(view.story.id, item) };
  const accept = (ids: string[]): void => void editStory(view.story.id, { type: 'accept', items: ids });
  const alone = { label: 'Accept without the examples', icon: Check, onSelect: () => accept([item.id]) };
  const [commenting, show, form] = useOpenForm(`${view.story.id} ${item.id}`, ['comment']);
  const hasTyping = useHasTyping(`${view.story.id} ${item.id}`);
  const drop = useDropMark(item.id);
  const items = [
    proposed && examples.length > 0 && alone,
    ...useAsking(view.story, item.id),
    { label: 'Comment…', icon: MessageCircle, onSelect: () => show('comment') },
    ...menu,
    !proposed && actions === undefined && remove,
  ];
  return (
    <article
      className={`card tone-${tone} ${proposed ? 'proposed' : ''}`}
      aria-label={label}
      tabIndex={-1}
      data-item={item.id}
      data-drop={drop}
      data-undecided={(props.undecided ?? (proposed || examples.length > 1)) || undefined}
    >
      {children}
      {proposed && item.origin.kind === 'proposed' && item.origin.why && (
        <p className="muted small">{item.origin.why}</p>
      )}
      {findings.length > 0 && <FindingList view={view} findings={findings} />}
      <AnswerAbout story={view.story} id={item.id} />
      <CardComments story={view.story} id={item.id} />
      {commenting && <CommentForm {...form} story={view.story.id} item={item.id} />}
      <div className="card-footer">
        <span className="card-origin row">
          {proposed && <Badge tone={tone}>Proposal</Badge>}
          {view.stale.some((stale) => stale.item === item.id) && <Badge tone="orange">Stale</Badge>}
          {hasTyping && <Badge icon={Pencil}>Unsaved typing</Badge>}
          <OriginLabel origin={item.origin} />
        </span>
        {!props.isEditing && (
          <span className="card-actions row">
            {proposed ? <Decision {...props} /> : actions}
            {!proposed && examples.length > 1 && (
              <Button
                small
                icon={CheckCheck}
                aria-keyshortcuts="A"
                data-along={examples.join(' ')}
                onClick={() => accept(examples)}
              >
                Accept its {examples.length} examples
              </Button>
            )}
            <DraftLink story={view.story} item={item} />
            <MoveHandle story={view.story} id={item.id} />
            {onEdit && <IconButton small icon={Pencil} label="Edit" aria-keyshortcuts="E" onClick={onEdit} />}
            <Menu items={items} />
          </span>
        )}
      </div>
    </article>
  );
}
