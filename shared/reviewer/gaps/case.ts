import { inSentence, quoted } from '../../text/plain-text';
import { anyOf } from '../../text/words';
import { showsBreach, textsOf } from '../subject';
import {
  asOutcome,
  asOutcomeIn,
  asStatement,
  choices,
  mentions,
  says,
  type Gap,
  type GapFinder,
} from './gap';

const GOOD_STATE =
  'valid|active|available|in stock|paid|open|verified|confirmed|completed|delivered|free|eligible|published|signed in|logged in|connected';

/** The story holds for a thing in one state, and says nothing of the others. */
export const otherState: GapFinder = (subject) => {
  const { scenarios, rules, who, said, isWorked, showsFailure } = subject;
  const givens = scenarios.flatMap((scenario) =>
    textsOf(scenario, 'given').map((text) => ({ text, about: scenario.about })),
  );
  const [before] = mentions(
    [...givens, ...rules],
    new RegExp(
      `\\b(?:an?|the|my|for|choose|have|has) (${GOOD_STATE}) (?!shipping|delivery|trial|plan|for|in|to)([a-z]+)`,
    ),
  );
  const [after] = mentions(
    givens,
    new RegExp(`\\b([a-z]+) (?:that |which )?(?:is|are) (${GOOD_STATE})$`),
  ).filter(({ groups }) => !/ in$/.test(groups[1] ?? '') || groups[1] === 'in stock');
  const found = before ?? after;
  if (!found) return undefined;
  const [state, thing = ''] = before ? found.groups : [...found.groups].reverse();
  const situation = `the ${thing.replace(/(?<![su])s$/, '')} is not ${state}`;
  return {
    topic: 'other state',
    filled:
      isWorked ||
      showsFailure ||
      anyOf(`not ${state}; (?:in|un)${state}; out of stock; otherwise; expired; refus\\w+; reject\\w*`).test(
        said,
      ),
    about: found.about,
    text: `What happens when ${situation}?`,
    why: `${says(found)}, and covers no other state.`,
    options: choices({
      [`The attempt is refused, and ${who} sees the reason`]: '',
      [`${who} is not offered the action at all`]: 'It can still change while they look.',
    }),
    countsAsAnswer: 'What they see, and what stays as it was.',
    settle: asOutcomeIn(situation, subject),
  };
};

/** Rules for "Gold members" and "Silver members", and none for the rest. */
export const otherKinds: GapFinder = ({ rules, said, story }) => {
  const kinds = mentions(
    rules,
    /^(?!(?:the|an?|all|no|only|each|every|both|if|when|any)\b)([a-z]+) ([a-z]{3,}[^su]s) (?:get|pay|receive|earn|have|can|are|ship|cost)\b/i,
  );
  const first = kinds.find((one) =>
    kinds.some((other) => other.groups[1] === one.groups[1] && other.groups[0] !== one.groups[0]),
  );
  if (!first) return undefined;
  const noun = first.groups[1] ?? '';
  const named = [...new Set(kinds.flatMap(({ groups: [kind = '', of] }) => (of === noun ? kind : [])))];
  return {
    topic: `other kinds: ${noun}`,
    filled:
      story.tables.length > 0 ||
      anyOf(
        'others?; else; default; standard; regular; basic; non-\\w+; otherwise; existing; domestic; free (?:users|plan)',
      ).test(said),
    about: first.about,
    text: `What holds for ${noun} that are neither ${named.join(' nor ')}?`,
    why: `The story has a rule for each of these, and none for any other ${noun}.`,
    options: choices({
      [`There are no other ${noun}`]: '',
      [`Other ${noun} are treated like ${named.at(-1)} ${noun}`]: '',
      [`For other ${noun} nothing changes`]: '',
    }),
    countsAsAnswer: 'The rule for the rest, or that there is no rest.',
    settle: asStatement(`for other ${noun}`),
  };
};

/** Bands such as "0-2 years" and "2-5 years" that share a value, or skip some. */
export const bands: GapFinder = ({ rules }) => {
  const found = mentions(
    rules,
    /(?:between [$€£]?(\d+) and |[$€£]?\b(\d+) ?(?:-|–|to) ?)[$€£]?(\d+)\b(?![-:.,]\d)(?: ([a-z]+))?/i,
  )
    .map((band) => ({
      ...band,
      from: Number(band.groups[0] || band.groups[1]),
      to: Number(band.groups[2]),
      unit: band.groups[3],
    }))
    .sort((a, b) => a.from - b.from);
  return found.flatMap((band, at): Gap | [] => {
    const next = found[at + 1];
    if (
      !next ||
      next.from === band.to + 1 ||
      next.from === band.from ||
      (next.unit !== band.unit && !/[$€£]/.test(band.words + next.words))
    )
      return [];
    const overlaps = next.from <= band.to;
    const value = overlaps ? next.from : band.to + 1;
    return {
      topic: `bands: ${value}`,
      certain: true,
      about: next.about,
      text: `Which rule holds at ${overlaps ? 'exactly ' : ''}${value}?`,
      why: `${value} is in ${overlaps ? 'both' : 'neither'} ${quoted(band.words)} ${overlaps ? 'and' : 'nor'} ${quoted(next.words)}.`,
      options: [band, next].map(({ text }) => ({
        text: `At ${value} the rule is ${quoted(inSentence(text))}`,
      })),
      countsAsAnswer: 'The band that it belongs to.',
      settle: asStatement(`at ${value}`),
    };
  });
};

export const stacking: GapFinder = ({ rules, said, isWorked }) => {
  const offers = rules.flatMap((rule) =>
    [
      ...rule.text.matchAll(
        /(?:[$€£]\d+|\d+ ?%) (?:off|discount)|\b(?:coupon|promo code|voucher|gift card)/gi,
      ),
    ].map(([words]) => ({ ...rule, words })),
  );
  const amounts = offers.filter(({ words }) => /\d/.test(words));
  const [one] = amounts;
  // Tiers of one scheme, worded alike, exclude each other.
  const other = offers.find(({ text, words }) =>
    /\d/.test(words)
      ? words !== one?.words && /code|coupon|voucher|sale/i.test(text)
      : text !== one?.text && !/code|coupon|voucher/i.test(one?.text ?? ''),
  );
  if (!one || !other) return undefined;
  return {
    topic: 'two discounts',
    filled:
      isWorked ||
      anyOf(
        'combin\\w+; stack\\w*; together; on top; only one; one \\w+ per; (?:larger|best|higher) \\w+; both',
      ).test(said),
    about: other.about,
    text: `What happens when both ${quoted(one.words)} and ${quoted(other.words)} apply?`,
    why: 'The story gives each alone. Together, the price depends on whether they add up, and in which order.',
    options: choices({
      'Only the larger discount is given': '',
      'Both discounts are given, the percentage first': '',
    }),
    countsAsAnswer: 'Which applies, or the order in which both do.',
    settle: asOutcome('two discounts apply', {}),
  };
};

export const deadline: GapFinder = (subject) => {
  const window =
    /\b(?:can|may|must|allowed|possible)\b.*\b((?:within|up to|until|at least|no later than) \w+ (?:minutes?|hours?|days?|weeks?|months?)(?: (?:before|in advance))?)/i;
  const [found] = mentions(subject.rules, window).filter(
    ({ text }) =>
      !/\b(?:last|long|be (?:sent|processed|shown|delivered|completed))\b|arrive|respond/i.test(text),
  );
  if (!found) return undefined;
  const state = `the time for it (${found.groups[0]}) has passed`;
  return {
    topic: 'past the deadline',
    filled:
      showsBreach(subject, found.words, ['minutes?; hours?; days?; weeks?; months?; ago; deadline']) ||
      anyOf(
        'late; later(?! than); after (?:that|this|the deadline); otherwise; (?:less|more) than \\w+ (?:hours|days); no longer',
      ).test(subject.said),
    about: found.about,
    text: `What happens when ${subject.who} tries it too late for ${quoted(found.groups[0] ?? '')}?`,
    why: `${says(found)}, but not what somebody who misses that meets.`,
    options: choices({
      [`The attempt is refused, and ${subject.who} sees when the time ran out`]: '',
      'The request is passed to a person who decides': 'Somebody must work through those.',
    }),
    countsAsAnswer: 'What they see, and whether anybody can make an exception.',
    settle: asOutcomeIn(state, subject),
  };
};

export const undecidedApproval: GapFinder = ({ sources, said, isWorked }) => {
  const [found] = mentions(
    sources,
    /\b(?:(?:needs?|requires?|for|awaiting) (?:[\w'’]+ ){0,2}approval|(?:must|can) approve|must be approved)\b/i,
  );
  if (!found) return undefined;
  return {
    topic: 'no approval',
    filled:
      isWorked ||
      anyOf(
        'escalat\\w+; (?:not|never) (?:respond|answer|approve)[ds]?; no (?:response|answer|decision); deput\\w+; delegat\\w+; away; absent',
      ).test(said),
    about: found.about,
    text: 'What happens when nobody gives or refuses the approval?',
    why: `${says(found)}. Whoever approves will be away some day, and the request waits unseen.`,
    options: choices({
      'The request is passed to a deputy after 3 working days': '',
      'The request stays open, and the approver is reminded': '',
    }),
    countsAsAnswer: 'A time, and what follows it.',
    settle: asOutcome('nobody decides on a request'),
  };
};

export const wayBack: GapFinder = ({ sources, said, isWorked }) => {
  const [found] = mentions(
    sources,
    /\b(account|user|card|member)s? (?:is|are|gets?|will be|must be|should be) (locked|suspended|blocked|frozen|banned)\b/i,
  );
  if (!found) return undefined;
  const [thing, state] = found.groups.map((word) => word.toLowerCase());
  return {
    topic: 'way back',
    filled:
      isWorked ||
      anyOf(
        'un(?:lock|block|freez|ban)\\w*; reactivat\\w+; until; for \\w+ (?:minutes|hours?|days?); permanent\\w*; lift\\w*',
      ).test(said),
    about: found.about,
    text: `How does a ${state} ${thing} become usable again?`,
    why: `${says(found)}, and gives no way back.`,
    options: choices({
      [`The ${thing} is released after 15 minutes`]: '',
      [`The ${thing} stays ${state} until an administrator releases it`]: 'Needs a screen for that.',
    }),
    countsAsAnswer: 'A time, or who releases it.',
    settle: asStatement(`a ${state} ${thing} is released`),
  };
};

export const ceiling: GapFinder = ({ rules, said, isWorked }) => {
  const [found] = mentions(
    rules,
    /\b(fee|fine|penalty|interest|charge)\b.*\b(?:per|a|each|every) (?:day|hour|week)\b/i,
  );
  if (!found) return undefined;
  const fee = found.groups[0]?.toLowerCase();
  return {
    topic: 'ceiling',
    filled: isWorked || anyOf('cap(?:ped)?; maximum; at most; up to; limit\\w*; no more than').test(said),
    about: found.about,
    text: `Does the ${fee} ever stop growing?`,
    why: `${says(found)}, so as written it grows for ever.`,
    options: choices({
      [`The ${fee} stops growing after 30 days`]: '',
      [`The ${fee} has no upper limit`]: '',
    }),
    countsAsAnswer: 'The highest amount, or that there is none.',
    settle: asStatement(`the highest ${fee}`),
  };
};
