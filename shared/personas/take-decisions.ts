import { freeParts } from '../basis/unused';
import type { Question } from '../story/question';
import type { Intake } from './intake';

/** A question that the draft answers is a decision. Code reads it, so no reviewer can ask it again or reword the answer. */
export function takeStatedDecisions(intake: Intake): void {
  for (const read of freeParts(intake.story)) {
    if (!read.decision) continue;
    const { question: text, answer } = read.decision;
    const item = intake.sourced('questions', { read }, answer);
    const { origin } = item;
    const question: Question =
      origin.kind === 'proposed'
        ? { ...item, text, options: [{ text: answer }], recommended: { option: 0, why: origin.why ?? '' } }
        : {
            ...item,
            text,
            options: [],
            resolution: {
              kind: 'answered',
              text: answer,
              by: 'the draft',
              at: intake.stamp.at,
              source: origin,
            },
          };
    const asked = intake.add('questions', question);
    if (!asked || asked === question || !('options' in asked) || asked.resolution) continue;
    // It was open, and the draft has come to answer it.
    const { recommended, resolution } = question;
    if (resolution) asked.resolution = resolution;
    if (!recommended) continue;
    const at = asked.options.findIndex((option) => option.text === answer);
    asked.recommended = { ...recommended, option: at < 0 ? asked.options.push({ text: answer }) - 1 : at };
  }
}
