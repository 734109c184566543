import { actorVagueness, isCircular } from '../../checks/clause-faults';
import { PUT_OFF, type Option } from '../../story/question';
import { capitalised, quoted, trimOf } from '../../text/plain-text';
import { anyOf } from '../../text/words';
import { isDismissed, type Subject } from '../subject';
import { choices, type Gap, type GapFinder } from './gap';

const ROLES = anyOf(
  '(?:admin(?:istrator)?|manager|customer|member|owner|editor|visitor|guest|developer|agent|clerk|teacher|student|patient|doctor|nurse|driver|buyer|seller|author|reviewer|employee|supervisor|operator|subscriber|accountant)(?=s?\\b)s?',
  'gi',
);

export function rolesIn({ story }: Subject): string[] {
  return [...new Set(story.draft.match(ROLES)?.map((role) => role.toLowerCase().replace(/s$/, '')))];
}

// Answering fills the value clause by itself.
const settle: Gap['settle'] = () => ({});

export const actor: GapFinder = (subject) => {
  const named = subject.clause.actor;
  if (named && (!actorVagueness(named) || isDismissed(subject, { check: 'vague-actor', cause: named })))
    return undefined;
  const roles = [
    ...new Set([...rolesIn(subject), 'signed-in customer', 'visitor who is not signed in', 'administrator']),
  ];
  return {
    topic: 'actor',
    certain: true,
    text: named ? `Who exactly is ${quoted(named)} here?` : 'Who is this story for?',
    why: 'The role decides what they may see and do, and whom to ask when something is unclear.',
    options: roles.slice(0, 3).map((role) => ({ text: capitalised(role) })),
    countsAsAnswer: 'A role, or the situation that the person is in.',
    settle,
  };
};

export const capability: GapFinder = ({ clause, story, reading }) => {
  if (clause.capability) return undefined;
  const headline = story.draft
    .trim()
    .split(/[\r\n]/)[0]
    ?.replace(/^#+\s*/, '');
  const texts = [
    story.title,
    headline ?? '',
    ...reading.statements.filter(({ kind }) => kind === 'claims').map(({ text }) => text),
  ];
  return {
    topic: 'capability',
    certain: true,
    text: 'What should they be able to do once this is built?',
    why: 'The draft has no “I want …”, so nothing says when the story is done.',
    options: [...new Set(texts.map((text) => trimOf(text, ' .')))]
      .filter((text) => text && text.length < 120)
      .slice(0, 2)
      .map((text): Option => ({ text }))
      .concat(PUT_OFF.owner, texts.some(Boolean) ? [] : PUT_OFF.draftedByDeveloper),
    countsAsAnswer: 'One thing that they can do, in a few words.',
    settle,
  };
};

export const benefit: GapFinder = (subject) => {
  const { clause, who, reading } = subject;
  const given = clause.benefit;
  if (given && (!isCircular(clause) || isDismissed(subject, { check: 'circular-benefit', cause: given })))
    return undefined;
  return {
    topic: 'benefit',
    certain: true,
    text: `What is better for ${reading.english ? who : quoted(clause.actor ?? who)} once this is built?`,
    why: given
      ? `${quoted(given)} only repeats the want.`
      : 'The draft gives no reason, so nobody can tell whether a cheaper way would do.',
    options: choices({
      'I spend less time on it than today': 'Shown by timing it before and after.',
      'I no longer have to ask somebody else to do it': 'Shown by counting those requests.',
      'I make fewer mistakes than today': 'Shown by counting corrections.',
    }),
    countsAsAnswer: 'The end of “so that …”, in words that could turn out to be false.',
    settle,
  };
};
