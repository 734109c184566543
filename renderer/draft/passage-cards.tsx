import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PassageUse } from '../../shared/basis/passage-uses';
import type { StoryView } from '../../shared/status/view';
import { clauseSentence } from '../../shared/story/clause';
import { listItems, type ListedItem } from '../../shared/story/describe-item';
import { goToStory } from '../client/navigation';
import type { Tone } from '../ui/badge';
import { lookOf, toneOf } from './outcomes';
import { FilingButtons } from './unused-passages';

const MOST_CARDS = 30;

interface CardLinkProps {
  noun: string;
  text: string;
  tone: Tone;
  isProposal?: boolean;
  onClick: () => void;
}

function CardLink({ noun, text, tone, isProposal, onClick }: CardLinkProps): ReactNode {
  return (
    <button
      type="button"
      className={`passage-card tone-${tone} ${isProposal ? 'proposed' : ''}`}
      onClick={onClick}
    >
      <span className="passage-noun">{noun}</span> <span className="grow verbatim">{text}</span>
      <ArrowRight />
    </button>
  );
}

function nounOf({ story, stale }: StoryView, { id, noun, state, list }: ListedItem): string {
  const lesser = noun.toLowerCase();
  if (state === 'rejected') return `Rejected ${lesser}`;
  if (stale.some(({ item }) => item === id)) return `Stale ${lesser}`;
  if (list === 'questions')
    return story.questions.find((one) => one.id === id)?.resolution ? 'Settled question' : noun;
  return state === 'proposed' ? `Proposed ${lesser}` : noun;
}

/** The cards that came of one passage. Each leads to its place on the map. */
export function PassageCards({ view, use }: { view: StoryView; use: PassageUse }): ReactNode {
  const { story } = view;
  const { tag, tone, meaning } = lookOf(use);
  const listed = new Map(listItems(story).map((item) => [item.id, item]));
  const items = use.items.flatMap((id) => listed.get(id) ?? []);
  const against = story.questions.flatMap(({ id, contradicts = [] }) =>
    use.items.includes(id) ? contradicts : [],
  );
  return (
    <section className="passage-cards stack tight" aria-label="What came of this passage">
      <p className="small">
        <strong className={`passage-noun tone-${tone}`}>{tag}.</strong>{' '}
        <span className="muted">{meaning}</span>
      </p>
      {use.outcome === 'contradicted' &&
        against.map(({ file, line, quote }, at) => (
          <p key={at} className="small verbatim">
            “{quote}” <span className="muted">{`${file}:${line}`}</span>
          </p>
        ))}
      {use.as === 'clause' && items.length === 0 && (
        <CardLink
          noun="Story"
          text={clauseSentence(view.clause, story.language)}
          tone="yellow"
          onClick={() => goToStory(story.id, 'map', 'story')}
        />
      )}
      {items.slice(0, MOST_CARDS).map((item) => (
        <CardLink
          key={item.id}
          noun={nounOf(view, item)}
          text={item.text}
          tone={toneOf(item.list)}
          isProposal={item.state !== 'accepted' && item.list !== 'questions'}
          onClick={() => goToStory(story.id, 'map', item.id)}
        />
      ))}
      {items.length > MOST_CARDS && (
        <p className="muted small">And {items.length - MOST_CARDS} more on the map.</p>
      )}
      {use.quote && <FilingButtons story={story.id} text={use.quote} label="Say what it is" />}
    </section>
  );
}
