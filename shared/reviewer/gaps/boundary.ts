import { notRejected } from '../../story/item';
import type { Story } from '../../story/story';
import { inSentence, quoted } from '../../text/plain-text';
import type { Subject } from '../subject';
import { asClaim, type Gap, type GapFinder } from './gap';

const NUMBER = String.raw`\d+(?:[.,]\d+)*|one|two|three|four|five|six|ten`;
const UNIT = String.raw`%|€| (?!(?:and|or|to|is|are|get|gets|pay|pays|ship|ships|can|must|need|needs|in|on|for|of|the|a|per|have|has|will|shall|should|require|requires|qualify|qualifies|receive|receives)\b)[a-z]+`;
const AMOUNT = String.raw`([$€£]?(${NUMBER})\b(?:${UNIT})?)`;
const ABOVE =
  'over|above|more than|greater than|older than|longer than|larger than|higher than|exceeds?|exceeding';
const BELOW = 'under|below|less than|fewer than|younger than|shorter than|smaller than|lower than';

// Each edge is looked for in the whole story. A story with more needs a table, not questions.
const MOST_EDGES = 10;

interface Edge {
  words: string;
  amount: string;
  about?: string;
}

/** Words such as "over 40 euros", by their number. */
function edgesOn(side: string, { want, rules }: Subject): Map<string, Edge> {
  const edges = [...want, ...rules].flatMap(({ text, about }) =>
    [...text.matchAll(new RegExp(`\\b(?:${side}) ${AMOUNT}`, 'gi'))].map(
      ([words, amount = '', number = '']): [string, Edge] => [number, { words, amount, about }],
    ),
  );
  return new Map(edges.slice(0, MOST_EDGES));
}

function everythingSaid({ draft, claims, scenarios, tables }: Story): string {
  return [
    draft,
    ...notRejected(claims).map(({ text }) => text),
    ...notRejected(scenarios).map(({ gherkin }) => gherkin),
    ...notRejected(tables).flatMap(({ rules }) => rules.flatMap(({ when }) => when)),
  ].join('\n');
}

/** Whether anything says on which side the number itself falls. */
function showsValue({ story, scenarios }: Subject, number: string): boolean {
  const value = `[$€£]?${number.replaceAll('.', '\\.')}(?:[.,]00)?(?![.,]?\\d)`;
  const inclusive = `(?:exactly|at least|at most|up to|from|within|[<>]=|[≤≥]) ?${value}|(?<![\\d.,])${value}(?: ?\\S+){0,2} (?:or|and) (?:more|less|fewer|over|under|above|below|older|younger|up)|\\| *${value} *\\|`;
  const plain = new RegExp(`(?<!(?:${ABOVE}|${BELOW}) [$€£]?|[\\d.,])${value}`, 'i');
  return (
    new RegExp(inclusive, 'i').test(everythingSaid(story)) ||
    scenarios.some(({ steps }) => steps.some(({ phase, text }) => phase !== 'then' && plain.test(text)))
  );
}

/** A rule for above a number and one for below it, and none for the number itself. */
export const boundaries: GapFinder = (subject) => {
  const lower = edgesOn(BELOW, subject);
  return [...edgesOn(ABOVE, subject)].flatMap(([number, above]): Gap | [] => {
    const { amount, about } = above;
    const below = lower.get(number);
    // A speed has no edge worth a question.
    if (!below || /second|ms$/.test(amount)) return [];
    return {
      topic: `boundary: ${number}`,
      filled: showsValue(subject, number),
      about,
      text: `What happens at exactly ${amount}?`,
      why: `The story covers ${quoted(above.words)} and ${quoted(below.words)}, but not ${amount} itself.`,
      options: [above, below].map(({ words }) => ({
        text: `Exactly ${amount} is treated like ${inSentence(words)}`,
      })),
      countsAsAnswer: 'The side on which the value itself falls.',
      settle: asClaim(`at exactly ${amount}`),
    };
  });
};
