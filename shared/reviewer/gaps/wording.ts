import { freeParts } from '../../basis/unused';
import { actorVagueness, vagueInDraft } from '../../checks/clause-faults';
import { VAGUE_FIXES, type Vagueness } from '../../checks/vague-words';
import { partsOf } from '../../draft/draft-parts';
import { PUT_OFF } from '../../story/question';
import { capitalised, inSentence, quoted } from '../../text/plain-text';
import { anyOf, stemsOf } from '../../text/words';
import { isSentence, participle } from '../grammar';
import { gistOf, isDismissed } from '../subject';
import { rolesIn } from './clause';
import { asStatement, choices, mentions, says, type Gap, type GapFinder } from './gap';

export const openPoints: GapFinder = ({ story }) => {
  const free = new Set(freeParts(story));
  return partsOf(story)
    .filter(({ kind }) => kind === 'questions')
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
        certain: true,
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
      certain: true,
      about,
      text: `Which holds: ${quoted(inSentence(earlier.text))} or ${quoted(inSentence(text))}?`,
      why: 'The story says both, and no product can do both.',
      options: [earlier.text, text].map((option) => ({
        text: option,
        consequence: 'Reject the other claim.',
      })),
      countsAsAnswer: 'One of the two, or the condition that tells them apart.',
      settle: asStatement(inSentence(text)),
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
    const context = quoted(inSentence(place.text));
    return {
      topic: `vague: ${cause}`,
      certain: true,
      about: source?.about,
      text:
        kind === 'open-list'
          ? `What does ${quoted(word)} include in ${context}?`
          : `What counts as ${quoted(word)} in ${context}?`,
      why: 'Each reader pictures something else, and no test can hold the product to it.',
      options: choices(MEANINGS[kind]),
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

export const umbrellaVerb: GapFinder = ({ deeds, who, rules, scenarios }) => {
  const deed = deeds.find(({ verb }) => /^(?:manage|maintain|administer|handle)$/.test(verb));
  if (!deed) return undefined;
  const { verb, thing } = deed;
  return {
    topic: 'scope of the verb',
    certain: true,
    filled: rules.length + scenarios.length > 1,
    text: `What does it take to ${verb} ${thing}?`,
    why: `${quoted(verb)} can mean anything from looking to deleting, and each is work of its own.`,
    options: choices({
      [`${who} can view and change ${thing}, but not add or delete`]: 'The smallest story.',
      [`${who} can view, add and change ${thing}, but not delete`]: 'Nothing can be lost.',
      [`${who} can view, add, change and delete ${thing}`]: 'Four stories in one: consider a split.',
    }),
    countsAsAnswer: 'The list of things that they can do.',
    settle: asStatement(`to ${verb} ${thing} means`),
  };
};

export const hiddenActor: GapFinder = (subject) => {
  const passive =
    /\b(?:(?:is|are|be|been|gets?|once|until|after) (approved|reviewed|moderated|authori[sz]ed|signed off)|(?:needs?|requires?|for|pending|awaiting) (approval|sign-off|moderation))\b(?! (?:by|from|automatically))/i;
  const [found] = mentions(subject.sources, passive);
  if (!found || /\b(?:payment|card|transaction)\b/i.test(found.text)) return undefined;
  const others = rolesIn(subject).filter((role) => !subject.who.includes(role));
  const deciders = [...new Set([...others, 'manager', 'administrator'])].slice(0, 2);
  return {
    topic: 'hidden actor',
    certain: true,
    about: found.about,
    filled:
      /\b(?:approved|reviewed|moderated|authori[sz]ed|approval|signed off) (?:by|from)\b|\b(?:approves|reviews|moderates|(?:can|must|to) (?:approve|review))\b/i.test(
        subject.said,
      ),
    text: `Who decides, in ${quoted(inSentence(found.text))}?`,
    why: 'Somebody acts here whom the story never names. They need a way to do it, and may be away.',
    options: [
      ...deciders.map((role) => ({ text: `The ${role} gives the approval` })),
      { text: 'The product gives the approval by a fixed rule' },
    ],
    countsAsAnswer: 'A role, or the rule that decides in its place.',
    settle: asStatement('who approves'),
  };
};

export const channel: GapFinder = ({ sources, said, isWorked }) => {
  const [found] = mentions(
    sources,
    anyOf('notif(?:y|ied|ies|ications?); alert(?:s|ed)?; remind(?:s|ed|ers?)?'),
  );
  if (!found) return undefined;
  return {
    topic: 'channel',
    about: found.about,
    filled:
      isWorked ||
      anyOf(
        'e-?mail\\w*; sms; text message; push; in-app; in the app; on screen; banner; slack; teams; letter; webhook; badge',
      ).test(said),
    text: `How does the message reach them, in ${quoted(inSentence(found.text))}?`,
    why: 'The story names no channel, and each one is different work.',
    options: choices({
      'The message is sent by email': 'Reaches people who are not signed in.',
      'The message is shown in the product': 'Seen only on their next visit.',
      'The message is sent as a push notification': 'Needs their permission and a device.',
    }),
    countsAsAnswer: 'One or more channels.',
    settle: asStatement('the message goes by'),
  };
};

export const permission: GapFinder = ({ deeds, who, said, isWorked, clause }) => {
  const deed = deeds.find(({ verb }) =>
    /^(?:delete|remove|edit|modify|approve|refund|unpublish|revoke|suspend|override)$/.test(verb),
  );
  if (!deed || deed.thing === 'it' || /\b(?:my|our|own|I)\b/.test(clause.capability ?? '')) return undefined;
  const { verb, thing } = deed;
  return {
    topic: 'permission',
    filled:
      isWorked ||
      deeds.length > 1 ||
      actorVagueness(clause.actor ?? 'user') !== undefined ||
      anyOf('only; own; permissions?; allowed; authori[sz]ed; rights?; roles?; anyone; anybody').test(said),
    text: `Who else may ${verb} ${thing}?`,
    why: `${says({ text: `${verb} ${deed.rest}` })}, but not who is kept from it.`,
    options: choices({
      [`Only ${who} can ${verb} ${thing}`]: 'Everybody else needs a refusal.',
      [`${who} and administrators can ${verb} ${thing}`]: '',
      [`Anybody who is signed in can ${verb} ${thing}`]: 'No check of rights.',
    }),
    countsAsAnswer: 'The roles that may, and whose things they may do it to.',
    settle: asStatement(`${thing} can be ${participle(verb)} by`),
  };
};
