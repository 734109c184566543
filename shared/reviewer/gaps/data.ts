import { anyOf } from '../../text/words';
import { asStatement, choices, says, type GapFinder, whenSaid } from './gap';

export const existingData = whenSaid(
  /\b(?:(?:new|additional) (?:required|mandatory) \w+|(?:is|are|becomes?) now (?:required|mandatory)|from now on|(?:must|should) now|migrate|replaces? the (?:old|current|existing)|make \w+(?: \w+)? (?:required|mandatory))\b/i,
  'existing \\w+s; already; backfill\\w*; older; historic\\w*',
  (found) => ({
    topic: 'existing data',
    filled: false,
    text: 'What happens to the records that exist already?',
    why: `${says(found)}. They were made under the old rule, and may break the new one.`,
    options: choices({
      'Existing records stay as they are until somebody edits them': 'The product must handle both kinds.',
      'Existing records are converted on release': 'Needs a migration, and a value for what is missing.',
    }),
    countsAsAnswer: 'Whether they are converted, and with what values.',
    settle: asStatement('existing records'),
  }),
);

export const deletion: GapFinder = ({ deeds, said, isWorked, who }) => {
  const deed = deeds.find(({ verb }) => /^(?:delete|purge|erase)$/.test(verb));
  if (!deed) return undefined;
  return {
    topic: 'deletion',
    filled:
      isWorked ||
      anyOf(
        'permanent\\w*; for good; restor\\w+; undo\\w*; recover\\w*; trash; bin; soft\\S*; irreversibl\\w+; retain\\w*; kept; anonymi[sz]\\w+',
      ).test(said),
    text: `Can ${deed.thing} be brought back, and what becomes of whatever refers to it?`,
    why: `${says({ text: `${deed.verb} ${deed.rest}` })}. That decides how it is stored, and cannot be changed for what is gone.`,
    options: choices({
      [`${who} can restore ${deed.thing} for 30 days`]: 'Every list must leave out what is deleted.',
      'It is gone for good, with everything that belongs to it': 'Needs a confirmation.',
      'It cannot be deleted while anything refers to it': '',
    }),
    countsAsAnswer: 'Whether and how long it can be restored, and what happens to related records.',
    settle: asStatement('after deleting'),
  };
};

export const underWay: GapFinder = ({ deeds, said, isWorked }) => {
  const deed = deeds.find(
    ({ verb, thing }) =>
      /^(?:deactivate|suspend|remove|revoke|disable|ban|block)$/.test(verb) &&
      /user|account|member|employee|access|key|token/.test(thing),
  );
  if (!deed) return undefined;
  return {
    topic: 'under way',
    filled:
      isWorked || anyOf('sessions?; (?:signed|logged) out; immediately; at once; reassign\\w*').test(said),
    text: `What happens to open sessions and unfinished work when you ${deed.verb} ${deed.thing}?`,
    why: `${says({ text: `${deed.verb} ${deed.rest}` })}. Somebody who is signed in already stays so, unless that is built.`,
    options: choices({
      'Open sessions are ended at once, and unfinished work is reassigned':
        'Each request must check the account.',
      'Open sessions are left to run out, and unfinished work stays as it is': '',
    }),
    countsAsAnswer: 'How soon access ends, and who gets what they were working on.',
    settle: asStatement('open sessions and work'),
  };
};

export const paidTime: GapFinder = ({ deeds, said, isWorked }) => {
  const deed = deeds.find(
    ({ verb, thing }) =>
      /^(?:cancel|pause|upgrade|downgrade|change|switch)$/.test(verb) &&
      /subscription|plan|membership/.test(thing),
  );
  if (!deed) return undefined;
  return {
    topic: 'paid time',
    filled:
      isWorked ||
      anyOf('pro-?rat\\w+; refund\\w*; credit\\w*; end of the; next (?:billing|renewal|invoice|period)').test(
        said,
      ),
    text: 'When does the change take effect, and what becomes of time that is paid for?',
    why: `${says({ text: `${deed.verb} ${deed.rest}` })}. That will mostly fall in the middle of a billing period.`,
    options: choices({
      'The change is made at the end of the paid period': 'No money moves.',
      'The change is made at once, and the unused days are credited': 'Needs a rule for part periods.',
    }),
    countsAsAnswer: 'The moment, and what is charged or credited.',
    settle: asStatement('the change takes effect'),
  };
};

export const guessing = whenSaid(
  /\b(?:(?:log|sign)s? ?in (?:with|using) (?:\w+ ){0,4}(?:password|pin|code)|(?:enters?) (?:an?|the|my|their) (?:pin|(?:verification|one-time|security) code)|one-time (?:code|password))\b/i,
  'attempts?; tries; lock(?:ed|s|out)?; rate[ -]limit\\w*; throttl\\w+; captcha',
  (found) => ({
    topic: 'guessing',
    text: 'How many wrong tries are allowed?',
    why: `${says(found)}. With no limit, a script can guess its way in.`,
    options: choices({
      'After 5 wrong tries the account is locked for 15 minutes': 'Anybody can lock somebody else out.',
      'Each wrong try is followed by a longer wait': '',
    }),
    countsAsAnswer: 'A number of tries, and what follows.',
    settle: asStatement('wrong tries allowed'),
  }),
);

export const linkLife = whenSaid(
  /\b(?:(?:reset|invitation|invite|magic|confirmation|verification|share|public|shareable) link|(?:by|via|with the|with a) link|reset (?:my|their|a|the) (?:forgotten )?password)\b/i,
  'expir\\w+; valid for; once; single[- ]use; revok\\w+; turn\\w* (?:\\w+ ){0,2}off; disabl\\w+; \\d+ (?:minutes|hours|days)',
  (found) => ({
    topic: 'life of a link',
    text: 'For how long, and how often, does the link or code work?',
    why: `${says(found)}. Whoever finds it later, in a mailbox or a log, can use it too.`,
    options: choices({
      'The link works once, for 1 hour': '',
      'The link works once, for 7 days': '',
      'The link works until somebody revokes it': 'Needs a way to revoke it.',
    }),
    countsAsAnswer: 'A time, and a number of uses.',
    settle: asStatement('the link works for'),
  }),
);

export const sensitiveData = whenSaid(
  /\b(?:stores?|saves?|records?|keeps?|collects?|uploads?) (?:[\w'’\\]+ ){0,3}(?:card (?:details|numbers?)|credit card|medical|health|passport|social security|date of birth|personal (?:data|details|information)|location history|bank details)\b/i,
  'encrypt\\w+; token\\w*; retention; retained; deleted after; GDPR; PCI; HIPAA; masked; last (?:4|four)',
  (found) => ({
    topic: 'sensitive data',
    text: 'For how long is this data kept, and who may read it?',
    why: `${says(found)}. Such data usually falls under legal duties, and ends up in logs and backups.`,
    options: choices({
      'The data is kept until its owner deletes it, and only they can read it': '',
      'The data is kept by a certified provider, and never stored here': 'Adds a service to depend on.',
    }),
    countsAsAnswer: 'A time, and the roles that may read it.',
    settle: asStatement('sensitive data', 'invariants'),
  }),
);
