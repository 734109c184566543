import { positionOf, type Answer } from '../../shared/briefs/answer';
import type { Brief } from '../../shared/briefs/brief';
import { notRejected, type Origin } from '../../shared/story/item';
import type { Scenario, Story } from '../../shared/story/story';
import { derivedId } from './derived-id';

/** An answer on its way into a story. What it adds has ids that follow from the brief and the position taken. */
export interface AnswerToApply {
  story: Story;
  brief: Brief;
  answer: Answer;
  origin: Origin;
  id: (part: string) => string;
  /** The scenario text that the chosen option carries. */
  gherkin?: string;
  /** The scenario that the brief is about. */
  target?: Scenario;
}

export function answerToApply(story: Story, brief: Brief, answer: Answer): AnswerToApply {
  const { by, at, why, citation } = answer;
  return {
    ...{ story, brief, answer },
    origin: citation
      ? { kind: 'cited', file: citation.file, line: citation.line, quote: citation.quote }
      : { kind: 'answered', by, at, why },
    id: (part) => derivedId(brief.id, positionOf(answer), part),
    gherkin: brief.options.find(({ number }) => number === answer.option)?.gherkin,
    target: notRejected(story.scenarios).find(
      ({ id }) => brief.about?.kind === 'scenario' && id === brief.about.id,
    ),
  };
}

/** The question in the story that holds a brief's answer. */
export function questionIdOf({ id, about }: Brief): string {
  return about?.kind === 'question' ? about.id : derivedId(id, 'question');
}
