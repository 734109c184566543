import { freeParts } from '../../basis/unused';
import { vagueInDraft } from '../../checks/clause-faults';
import { VAGUE_FIXES, type Vagueness } from '../../checks/vague-words';
import { partsOf } from '../../draft/draft-parts';
import { PUT_OFF } from '../../story/question';
import { capitalised, inSentence, quoted } from '../../text/plain-text';
import { stemsOf } from '../../text/words';
import { isSentence } from '../grammar';
import { gistOf, isDismissed } from '../subject';
import { asClaim, type Gap, type GapFinder } from './gap';

export const openPoints: GapFinder = ({ story }) => {
  const free = new Set(freeParts(story));
  return partsOf(story)
    .filter(({ kind, decision }) => kind === 'questions' && !decision)
    .map((read) => {
      const { text } = read;
      const isQuestion = text.includes('?');
      const [, one, other] = /(?:^|[:?–—] )([^:?–—]+?),? or ([^?]+)\?$/.exec(text) ?? [];
      const size = other?.split(' ').length ?? 0;
      const first = one?.split(' ').slice(-size).join(' ');
      const isClosed = /(?:^|: )(?:should|shall|can|may|must|do|does|is|are|will)\b[^?]*\?$/i.test(text);
      const options =
        first && other && other !== 'not' && size <= 4 ? [first, other] : isClosed ? ['Yes', 'No'] : [];
      return {
        topic: `open point: ${gistOf(text).slice(0, 80)}`,
        read,
        filled: !free.has(read),
        text: isQuestion ? read.wording : `What is decided about ${quoted(inSentence(text))}?`,
        why: 'The draft itself leaves this open, so whoever builds it would decide.',
        options:
          options.length > 0
            ? options.map((option) => ({ text: capitalised(option) }))
            : [PUT_OFF.developer, PUT_OFF.later],
        countsAsAnswer: 'The decision, best as a sentence that can stand alone.',
        settle: (answer) => (isSentence(answer) ? { statement: { list: 'claims', text: answer } } : {}),
      };
    });
};

/** Two rules in the same words, but for a number or a "not". */
export const contradictions: GapFinder = ({ rules }) => {
  const seen = new Map<string, { text: string; differs: string }>();
  return rules.flatMap(({ text, about }): Gap | [] => {
    const plain = text
      .toLowerCase()
      .replace(/cannot|can['’]t/g, 'can not')
      .replace(/n['’]t\b/g, ' not');
    const marks = /\d+(?:[.,]\d+)*|\bnot\b|\bnever\b/g;
    const found = plain.match(marks) ?? [];
    const shape = [...stemsOf(plain.replace(marks, ' '))].sort().join(' ');
    const earlier = seen.get(shape);
    seen.set(shape, earlier ?? { text, differs: found.join() });
    // With two numbers, one is usually a condition: "10 items cost 8", "20 items cost 15".
    if (
      !earlier ||
      earlier.differs === found.join() ||
      found.length > 1 ||
      /\b(?:level|step|tier|plan|zone|type|code|status) \d/.test(plain)
    )
      return [];
    return {
      topic: `contradiction: ${shape.slice(0, 80)}`,
      about,
      text: `Which holds: ${quoted(inSentence(earlier.text))} or ${quoted(inSentence(text))}?`,
      why: 'The story says both, and no product can do both.',
      options: [earlier.text, text].map((option) => ({
        text: option,
        consequence: 'Reject the other claim.',
      })),
      countsAsAnswer: 'One of the two, or the condition that tells them apart.',
      settle: asClaim(inSentence(text)),
    };
  });
};

const MEANINGS: Record<Vagueness, Record<string, string>> = {
  speed: {
    'Within 1 second, 95 times in 100': 'Feels immediate; may need caching or an index.',
    'Within 5 seconds, 95 times in 100': 'Needs a sign that it is working.',
    'Within 1 minute': 'Can run in the background.',
  },
  ease: {
    'In at most 3 steps': 'A scenario can count them.',
    'A first-time user manages without help': 'Needs a trial with users.',
  },
  amount: { '10': '', '100': '', '10,000': '' },
  time: { '1 hour': '', '1 day': '', '30 days': '' },
  judgement: {
    'The same as the product does today': 'Today’s behaviour becomes the test.',
    'The owner judges it at review': 'No automatic test covers it.',
  },
  'open-list': {
    'Only what the story names': 'Anything else is another story.',
    'More, which the owner lists before work starts': 'The story waits for that list.',
  },
};

const LEAD = 50;

/** A long sentence is cut at its end, which must not take the word in question away. */
function upTo(word: string, sentence: string): string {
  const start = sentence.indexOf(' ', sentence.indexOf(word) - LEAD) + 1;
  return quoted(sentence).includes(word) || !sentence.includes(word) ? sentence : `…${sentence.slice(start)}`;
}

export const vagueness: GapFinder = (subject) => {
  const { draft } = subject.story;
  const exempt = subject.reading.statements.filter(
    ({ kind }) => kind === 'outOfScope' || kind === 'questions',
  );
  return vagueInDraft(draft).flatMap(({ word, kind, at }): Gap | [] => {
    const cause = word.toLowerCase();
    const [source] = subject.sources.filter(({ text }) => text.includes(word));
    const invariant = subject.reading.statements.find(
      ({ kind: of, start, end }) => of === 'invariants' && start <= at && at < end,
    );
    const place = source ?? invariant;
    if (
      !place ||
      exempt.some(({ start, end }) => start <= at && at < end) ||
      isDismissed(subject, { check: 'vague-word', cause })
    )
      return [];
    const context = quoted(upTo(word, inSentence(place.text)));
    return {
      topic: `vague: ${cause}`,
      about: source?.about,
      text:
        kind === 'open-list'
          ? `What does ${quoted(word)} include in ${context}?`
          : `What counts as ${quoted(word)} in ${context}?`,
      why: 'Each reader pictures something else, and no test can hold the product to it.',
      options: Object.entries(MEANINGS[kind]).map(([text, consequence]) => ({
        text,
        ...(consequence && { consequence }),
      })),
      countsAsAnswer: capitalised(VAGUE_FIXES[kind].replace(/^(?:Give|Say) /, '')),
      settle: (answer) => ({
        statement: {
          list: kind === 'speed' ? 'invariants' : 'claims',
          text: `In ${context}, ${quoted(word)} means: ${inSentence(answer)}`,
        },
      }),
    };
  });
};
