import { ArrowUp, Check, CheckCheck, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { recommendedOption, type Question } from '../../shared/story/question';
import type { Story } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { editAndTell, editStory } from '../story/story-actions';
import { Badge } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { Fold } from '../ui/lists';
import { Menu } from '../ui/menu';
import { AnswerAbout, useAsking } from './ask-about';
import { reject } from './card';

interface Props {
  story: Story;
  items: Question[];
}

function bringForward(story: Story, { id }: Question): void {
  void editStory(story.id, { type: 'bring-forward', items: [id] });
}

function accept(story: Story, items: Question[]): void {
  const done = `Accepted ${plural(items.length, 'default')}.`;
  void editAndTell(story.id, done, { type: 'accept', items: items.map(({ id }) => id) });
}

function Row({
  story,
  item,
  children,
  action,
}: {
  story: Story;
  item: Question;
  children: ReactNode;
  action: ReactNode;
}): ReactNode {
  const menu = [
    ...useAsking(story, item.id),
    { label: 'Reject the question', icon: X, danger: true, onSelect: () => void reject(story.id, item) },
  ];
  return (
    <li className="map-row" data-item={item.id} tabIndex={-1}>
      <div className="grow">
        {children}
        <AnswerAbout story={story} id={item.id} />
      </div>
      <span className="card-actions row">
        {action}
        <Menu items={menu} />
      </span>
    </li>
  );
}

/** Lesser points, as one card. */
export function SuggestedDefaults({ story, items }: Props): ReactNode {
  if (items.length === 0) return null;
  return (
    <article
      className="card tone-neutral proposed"
      aria-label="Suggested defaults"
      tabIndex={-1}
      data-undecided
    >
      <div className="row wrap">
        <h3>Suggested defaults</h3>
        <Badge>Proposal</Badge>
        <span className="card-actions">
          <Button small icon={CheckCheck} aria-keyshortcuts="A" onClick={() => accept(story, items)}>
            {items.length === 1 ? 'Accept the default' : `Accept the ${items.length} defaults`}
          </Button>
        </span>
      </div>
      <ul className="plain-list">
        {items.map((item) => (
          <Row
            key={item.id}
            {...{ story, item }}
            action={
              <>
                <Button small variant="quiet" onClick={() => bringForward(story, item)}>
                  Decide myself
                </Button>
                {items.length > 1 && (
                  <IconButton
                    small
                    icon={Check}
                    label="Accept this default"
                    onClick={() => accept(story, [item])}
                  />
                )}
              </>
            }
          >
            <p className="muted verbatim">{item.text}</p>
            <p className="verbatim">
              <strong>{recommendedOption(item)?.text}</strong>{' '}
              <span className="muted small">
                {recommendedOption(item)?.consequence ?? item.recommended?.why}
              </span>
            </p>
          </Row>
        ))}
      </ul>
    </article>
  );
}

export function WaitingQuestions({ story, items, focus }: Props & { focus?: string }): ReactNode {
  if (items.length === 0) return null;
  return (
    <Fold
      open={items.some(({ id }) => id === focus)}
      summary={
        <span className="muted">
          {plural(items.length, 'more question waits', 'more questions wait')}, without blocking the story
        </span>
      }
    >
      <ul className="plain-list" aria-label="Waiting questions">
        {items.map((item) => (
          <Row
            key={item.id}
            {...{ story, item }}
            action={
              <Button small variant="quiet" icon={ArrowUp} onClick={() => bringForward(story, item)}>
                Ask it now
              </Button>
            }
          >
            <p className="verbatim">{item.text}</p>
          </Row>
        ))}
      </ul>
    </Fold>
  );
}
