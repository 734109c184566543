import { inSentence, quoted } from '../../text/plain-text';
import { showsBreach, type Subject } from '../subject';
import {
  asOutcome,
  asStatement,
  choices,
  mentions,
  says,
  type Gap,
  type GapFinder,
  type Mention,
} from './gap';

const NUMBER = String.raw`\d+(?:[.,]\d+)*|one|two|three|four|five|six|ten`;
const UNIT = String.raw`%|€| (?!(?:and|or|to|is|are|get|gets|pay|pays|ship|ships|can|must|need|needs|in|on|for|of|the|a|per|have|has|will|shall|should|require|requires|qualify|qualifies|receive|receives)\b)[a-z]+`;
const AMOUNT = String.raw`([$€£]?(${NUMBER})\b(?:${UNIT})?)`;
const ABOVE =
  'over|above|more than|greater than|older than|longer than|larger than|higher than|exceeds?|exceeding';
const BELOW = 'under|below|less than|fewer than|younger than|shorter than|smaller than|lower than';

// Each edge is looked for in the whole story. A story with more needs a table, not questions.
const MOST_EDGES = 10;

function ownWords({ sources, rules, clause }: Subject): Subject['rules'] {
  return [...(clause.capability ? sources.slice(0, 1) : []), ...rules];
}

function everyMention(subject: Subject, pattern: string): Mention[] {
  return ownWords(subject).flatMap((source) =>
    [...source.text.matchAll(new RegExp(pattern, 'gi'))].map(([words, ...groups]) => ({
      ...source,
      words,
      groups,
    })),
  );
}

/** Whether anything says on which side the number itself falls. */
function showsValue({ said, scenarios }: Subject, number: string): boolean {
  const value = `[$€£]?${number.replaceAll('.', '\\.')}(?:[.,]00)?(?![.,]?\\d)`;
  const inclusive = `(?:exactly|at least|at most|up to|from|within|[<>]=|[≤≥]) ?${value}|(?<![\\d.,])${value}(?: ?\\S+){0,2} (?:or|and) (?:more|less|fewer|over|under|above|below|older|younger|up)|\\| *${value} *\\|`;
  const plain = new RegExp(`(?<!(?:${ABOVE}|${BELOW}) [$€£]?|[\\d.,])${value}`, 'i');
  return (
    new RegExp(inclusive, 'i').test(said) ||
    scenarios.some(({ steps }) => steps.some(({ phase, text }) => phase !== 'then' && plain.test(text)))
  );
}

export const boundaries: GapFinder = (subject) => {
  const [above = [], below = []] = [ABOVE, BELOW].map((side) =>
    everyMention(subject, `\\b(?:${side}) ${AMOUNT}`),
  );
  const seen = new Set<string>();
  return [...above.slice(0, MOST_EDGES), ...below.slice(0, MOST_EDGES)].flatMap((found): Gap | [] => {
    const [amount = '', number = ''] = found.groups;
    const sides = [above, below].flatMap((side) => side.find(({ groups }) => groups[1] === number) ?? []);
    // "More than 5" is exact by itself, and a speed has no edge worth a question.
    const isExact = / than |exceed/i.test(found.words) && !/older|younger/i.test(found.words);
    if (seen.has(number) || (sides.length < 2 && isExact) || /second|ms$/.test(amount)) return [];
    seen.add(number);
    const [first = found, second] = sides;
    return {
      topic: `boundary: ${number}`,
      certain: second !== undefined || !subject.isWorked,
      filled: showsValue(subject, number),
      about: found.about,
      text: `What happens at exactly ${amount}?`,
      why: second
        ? `The story covers ${quoted(first.words)} and ${quoted(second.words)}, but not ${amount} itself.`
        : `${says(found)}. People often mean that to include ${amount}; code will not.`,
      options: choices({
        [`Exactly ${amount} is treated like ${inSentence(first.words)}`]: '',
        [`Exactly ${amount} is ${second ? `treated like ${inSentence(second.words)}` : `not treated like ${inSentence(first.words)}`}`]:
          '',
      }),
      countsAsAnswer: 'The side on which the value itself falls.',
      settle: asStatement(`at exactly ${amount}`),
    };
  });
};

const BEYOND =
  'limit; exceed\\w*; beyond; more; larger; longer; bigger; too (?:many|much|large|long|big); second; third; (?:four|fif|six|seven|eigh|nin|ten|eleven|\\d+)th';

export const limits: GapFinder = (subject) => {
  const limit = `\\b(?:at most|up to|no more than|a maximum of|maximum(?: of| is)?|max\\.?|limit(?:ed)? (?:of|to|is)|(?:not|cannot) exceed) ${AMOUNT}`;
  return everyMention(subject, limit)
    .filter(
      ({ text, groups: [amount = ''] }) =>
        /\b(?:last|long)\b/.test(text) || !/second|ms$|minute|hour|day|week|month|year|%/.test(amount),
    )
    .filter(({ text }) => !/\b(?:retr|shows?\b|shown|display|per page|lists?\b)/i.test(text))
    .slice(0, 1)
    .map((found) => {
      const [amount = '', number = ''] = found.groups;
      const unit = /[a-z]+$/.exec(amount)?.[0] ?? '';
      const situation = `${subject.who} goes beyond the limit of ${amount}`;
      return {
        topic: `limit: ${found.groups[1]}`,
        filled:
          showsBreach(subject, found.words, [
            number,
            String(Number(number) + 1),
            unit.replace(/s$/, 's?'),
            BEYOND,
          ]) || /\botherwise\b/i.test(found.text),
        about: found.about,
        text: `What happens when ${situation}?`,
        why: `${says(found)}, but not what going beyond it does.`,
        options: choices({
          [`The attempt is refused, and ${subject.who} sees the limit`]: '',
          [/characters|words|rows|lines|records|entries|files/.test(amount)
            ? `The part within the limit is kept, and ${subject.who} sees what was left out`
            : 'The request is passed to a person who can make an exception']: '',
        }),
        countsAsAnswer: 'What is kept, and what they are told.',
        settle: asOutcome(situation),
      };
    });
};

export const kindOfDays: GapFinder = (subject) => {
  const [found] = everyMention(
    subject,
    `\\b(?:within|after|for|up to|at least) (${NUMBER}) days\\b(?! (?:of|from|after|before) (?:inactivity))`,
  );
  if (!found || /expire|valid|kept|retain|stor|delet/i.test(found.text)) return undefined;
  const days = `${found.groups[0]} days`;
  return {
    topic: 'kind of days',
    filled: subject.isWorked || /(?:calendar|business|working|week) ?days?|weekend|hours/i.test(subject.said),
    about: found.about,
    text: `How are the ${days} counted, and does the last one count in full?`,
    why: `${says(found)}. Calendar days, working days and hours give three different deadlines.`,
    options: choices({
      [`The ${days} are calendar days, to the end of the last one`]: '',
      [`The ${days} are working days, to the end of the last one`]: 'Needs a calendar of holidays.',
      [`The ${days} are periods of 24 hours, to the minute`]: '',
    }),
    countsAsAnswer: 'The kind of day, and the moment at which the time is up.',
    settle: asStatement(`the ${days} count as`),
  };
};

export const expiry: GapFinder = (subject) => {
  const [found] = mentions(
    ownWords(subject),
    /\b([a-z]+?)s? (?:(?:must|should|will|shall) )?(?:expires?\b|(?:is|are|be|stays?) (?:only )?valid (?:for|until))/i,
  );
  const thing = found?.groups[0]?.toLowerCase();
  if (!found || !thing || /^(?:it|i|they|that|which|and|to|never|not|thi)$/.test(thing)) return undefined;
  const situation = `${subject.who} uses the ${thing} after it has expired`;
  return {
    topic: 'expiry',
    filled:
      /\bexpired\b|after (?:that|expiry)|no longer valid/i.test(subject.said) ||
      (subject.isWorked && subject.showsFailure),
    about: found.about,
    text: `What happens when ${situation}?`,
    why: `${says(found)}, but not what somebody who comes too late meets.`,
    options: choices({
      [`${subject.who} sees that the ${thing} has expired, and can ask for a new one`]: '',
      [`${subject.who} sees the same refusal as for an unknown ${thing}`]: 'Gives nothing away.',
    }),
    countsAsAnswer: 'What they see, and what they can do next.',
    settle: asOutcome(situation),
  };
};

export const rounding: GapFinder = (subject) => {
  const share =
    /\d ?(?:%|percent)|\bpro-?rat\w+|\bunused (?:time|days)|\bsplit (?:evenly|equally)|exchange rate/i;
  const [found] = mentions(ownWords(subject), share).filter(({ text }) =>
    /discount|\boff\b|tax|vat|fee|interest|refund|price|tip|commission|charge|bill|amount/i.test(text),
  );
  if (!found) return undefined;
  return {
    topic: 'rounding',
    filled: subject.isWorked || /\bround(?:s|ed|ing)?\b|nearest|decimal/i.test(subject.said),
    about: found.about,
    text: 'How is an amount rounded when it falls between two cents?',
    why: `${says(found)}. Two ways of rounding give totals that differ by a cent.`,
    options: choices({
      'The total is rounded once, half up': '',
      'Each line is rounded half up before the lines are added': 'The lines always add up to the total.',
      'Amounts are rounded in the customer’s favour': '',
    }),
    countsAsAnswer: 'The direction, and the step at which it is rounded.',
    settle: asStatement('rounding'),
  };
};

export const ties: GapFinder = (subject) => {
  const [found] = mentions(
    ownWords(subject),
    /\b(?:top (?:\d+|ten|five|three)|rank(?:ed|ing)|leaderboard|highest (?:bid|score)|most votes|(?:sort(?:ed)?|ordered) (?:\w+ ){0,3}by (?:price|score|rating|votes|priority|popularity))\b/i,
  );
  if (!found) return undefined;
  return {
    topic: 'ties',
    filled: subject.isWorked || /\bti(?:e|es|ed)\b|\bequal|the same|then by/i.test(subject.said),
    about: found.about,
    text: 'Which comes first when two are level?',
    why: `${says(found)}. Without a second rule, the order can change from one look to the next.`,
    options: choices({
      'Of two that are level, the earlier is first': '',
      'Of two that are level, the newer is first': '',
      'Those that are level are in alphabetical order': '',
    }),
    countsAsAnswer: 'The second thing to order by.',
    settle: asStatement('when two are level'),
  };
};
