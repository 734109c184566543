import { Failure } from '../contract/failure';
import { isUrgent, recommendedOption, type Option, type Question } from '../story/question';
import { bringForward } from '../story/resolve-question';
import { quoted } from '../text/plain-text';

export const isSameOption = (one: Option, other: Option | undefined): boolean =>
  one.text === other?.text && (one.consequence ?? '') === (other.consequence ?? '');

/** Gives a question these options. False if it had them. */
export function setOptions(question: Question, options: Option[]): boolean {
  const earlier = question.options;
  if (earlier.length === options.length && options.every((option, at) => isSameOption(option, earlier[at])))
    return false;
  const twice = options.find(({ text }, at) => options.findIndex((other) => other.text === text) < at);
  if (twice) throw new Failure('invalid-input', `Two options read ${quoted(twice.text)}.`);
  const placeOf = (option: Option | undefined): number =>
    options.findIndex((one) => isSameOption(one, option));
  const chosen = earlier.find(({ text }) => text === question.resolution?.text);
  if (chosen && placeOf(chosen) < 0) {
    const message = `${quoted(chosen.text)} is the answer that was given. Reopen the question to change that option.`;
    throw new Failure('invalid-input', message);
  }
  // A persona recommended the words that it saw, and no others.
  const option = placeOf(recommendedOption(question));
  question.recommended =
    question.recommended && option >= 0 ? { ...question.recommended, option } : undefined;
  if (question.suggested && !question.recommended) bringForward(question);
  question.options = options.map(
    (one) =>
      earlier.find((other) => isSameOption(one, other)) ?? {
        text: one.text,
        consequence: one.consequence || undefined,
        own: isUrgent(question) || undefined,
      },
  );
  return true;
}
