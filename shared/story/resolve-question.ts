import { Failure } from '../contract/failure';
import { isDecision, isInPlace } from './decisions';
import type { Stamp } from './item';
import { isUrgent, type Question } from './question';
import type { Story } from './story';

function refuseIfInPlace(question: Question): void {
  if (!isInPlace(question)) return;
  const place = question.basis?.some(({ on }) => on === 'column') ? 'a column of a table' : 'a scenario';
  throw new Failure('invalid-input', `This answer went into ${place}. Change it there, or on its brief.`);
}

export function bringForward(question: Question): void {
  delete question.waiting;
  delete question.suggested;
}

export function resolveQuestion(question: Question, resolution: NonNullable<Question['resolution']>): void {
  refuseIfInPlace(question);
  const cited = question.resolution?.source;
  // Whoever overrules a source has seen it, so no persona raises it against them.
  if (cited?.kind === 'cited' && !resolution.source && resolution.text !== question.resolution?.text) {
    const { file, line, quote } = cited;
    question.contradicts = [{ file, line, quote }];
  }
  Object.assign(question, { state: 'accepted', resolution });
}

/** The answer to a clash with an earlier answer takes that one's place, or both would be exported. */
export function overrideAnswer(story: Story, clash: Question): void {
  const { resolution, about } = clash;
  const earlier = story.questions.find(({ id }) => id === about);
  if (!earlier || !isUrgent(clash) || !isDecision(earlier) || isInPlace(earlier)) return;
  if (resolution?.kind === 'answered' && resolution.text !== earlier.resolution.text)
    earlier.resolution = { ...resolution };
}

/** An answer that filled a column leaves it empty again, and the column is then the question. */
export function reopenQuestion(story: Story, question: Question): void {
  const column = question.basis?.find(({ on }) => on === 'column');
  const rule = story.tables.find(({ id }) => id === column?.table)?.rules.find(({ id }) => id === column?.id);
  if (rule) {
    Object.assign(rule, { then: rule.then.map(() => ''), closed: undefined, origin: undefined });
    return;
  }
  refuseIfInPlace(question);
  question.resolution = undefined;
  bringForward(question);
}

/** A person stands behind an answer that a document gave, whatever that document says now. */
export function confirmCited(question: Question, stamp: Stamp): void {
  const { resolution } = question;
  if (resolution?.source) question.resolution = { kind: resolution.kind, text: resolution.text, ...stamp };
}
