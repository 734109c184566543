import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { notRejected } from '../../shared/story/item';
import { isOpen, isSuggested, isWaiting, ranked, rankOf, type Question } from '../../shared/story/question';
import type { Story } from '../../shared/story/story';
import { tableQuestionCards } from '../rules/question-cards';
import { Section } from '../ui/layout';
import { CardComments } from './card-comments';
import { citationOf, CitedDecision } from './cited-decision';
import { SuggestedDefaults, WaitingQuestions } from './lesser-questions';
import { QuestionCard, SettledQuestion } from './question-card';
import './questions.css';

function decisionsOf(story: Story): Question[] {
  return notRejected(story.questions).filter(({ resolution }) => resolution);
}

function bearsOnLocks({ affects, resolution }: Question): boolean {
  return Boolean(affects?.length) && resolution?.kind === 'answered';
}

function Decisions({ title, story, items }: { title: string; story: Story; items: Question[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="plain-list">
        {items.map((item) =>
          citationOf(item) ? (
            <CitedDecision key={item.id} story={story} item={item} />
          ) : (
            <SettledQuestion key={item.id} story={story.id} item={item}>
              <CardComments story={story} id={item.id} />
            </SettledQuestion>
          ),
        )}
      </ul>
    </Section>
  );
}

/** All three personas' questions as one list, and the decisions that the owner may still want to act on. */
export function Questions({ view, focus }: { view: StoryView; focus?: string }): ReactNode {
  const { story } = view;
  const questions = ranked(story.questions);
  const open = questions.filter(isOpen);
  const ofTables = tableQuestionCards(view);
  const card = (item: Question): ReactNode => <QuestionCard key={item.id} view={view} item={item} />;
  const lesser = (
    <>
      <SuggestedDefaults story={story} items={questions.filter(isSuggested)} />
      <WaitingQuestions story={story} items={questions.filter(isWaiting)} focus={focus} />
    </>
  );
  const decisions = decisionsOf(story);
  return (
    <>
      {open.length + ofTables.length > 0 ? (
        <Section
          title="Open questions"
          hint={
            open.length > 1 &&
            open.some(({ cost }) => cost) &&
            !open.some(({ rank }) => rank) &&
            'The costliest to get wrong comes first.'
          }
        >
          <div className="question-list">
            {[
              ...open.filter((item) => rankOf(item) === 'first').map(card),
              ...ofTables,
              ...open.filter((item) => rankOf(item) !== 'first').map(card),
            ]}
          </div>
          {lesser}
        </Section>
      ) : (
        lesser
      )}
      <Decisions
        title="Bearing on what is locked"
        story={story}
        items={decisions.filter((item) => bearsOnLocks(item) && !citationOf(item))}
      />
      <Decisions title="Settled by your sources" story={story} items={decisions.filter(citationOf)} />
    </>
  );
}

export function SettledQuestions({ story }: { story: Story }): ReactNode {
  const items = decisionsOf(story).filter((item) => !citationOf(item) && !bearsOnLocks(item));
  return <Decisions title="Settled questions" story={story} items={items} />;
}
