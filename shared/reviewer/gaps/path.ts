import { inSentence, quoted } from '../../text/plain-text';
import { anyOf } from '../../text/words';
import { participle, type Deed } from '../grammar';
import type { Subject } from '../subject';
import { asOutcome, asOutcomeIn, asStatement, choices, mentions, says, type GapFinder } from './gap';

function deedOf({ deeds }: Subject, verbs: string): Deed | undefined {
  return deeds.find(({ verb }) => verbs.split(' ').includes(verb));
}

function asks({ verb, rest }: Deed): string {
  return `The story asks to ${quoted(`${verb} ${rest}`)}`;
}

export const otherwise: GapFinder = (subject) => {
  const { rules, who, action, said, showsFailure } = subject;
  const [found] = mentions(
    rules,
    /^only (?!one\b)|\bonly (?:if|when|while|for)\b|\b(?:must|has to|have to|needs? to) (?:be|have|contain|match)\b|\b(?:is|are) (?:required|mandatory)\b/i,
  ).filter(
    ({ text }) => !/\b(?:be|have) (?:\w+ly|\w+ed(?! in)|sent|shown|kept|able|fast|easy|quick)\b/i.test(text),
  );
  if (!found) return undefined;
  const rule = quoted(inSentence(found.text));
  return {
    topic: 'otherwise',
    filled:
      showsFailure || anyOf('otherwise; else; refus\\w+; reject\\w*; errors?; denied; invalid').test(said),
    about: found.about,
    text: `What happens to an attempt that breaks ${rule}?`,
    why: 'The story gives the rule, but not what somebody who breaks it meets.',
    options: choices({
      [`The attempt is refused, and ${who} sees the reason`]: '',
      [`${who} is not offered the action at all`]: 'A direct request must still be refused.',
    }),
    countsAsAnswer: 'What they see, and what stays as it was.',
    settle: asOutcome(`the rule ${rule} is not met`, { given: `the rule ${rule} is not met`, when: action }),
  };
};

export const race: GapFinder = (subject) => {
  const deed = deedOf(subject, 'book reserve claim buy order redeem borrow bid join register enrol enroll');
  const [scarce] = mentions(
    subject.sources,
    anyOf(
      'seats?; slots?; rooms?; desks?; tables?; tickets?; stock; appointments?; places; spots?; capacity; shifts?; courts?; cop(?:y|ies)',
    ),
  );
  if (!deed || !scarce) return undefined;
  const thing = /^(?:stock|capacity)$/i.test(scarce.words)
    ? 'one'
    : scarce.words.toLowerCase().replace(/ies$/, 'y').replace(/s$/, '');
  const state = `somebody else has just taken the last ${thing}`;
  return {
    topic: 'two at once',
    filled:
      subject.isWorked ||
      anyOf(
        'same (?:time|moment); simultaneous\\w*; concurrent\\w*; already (?:taken|booked|reserved); sold out; first come; held; double-?book\\w*; wait(?:ing)? ?list',
      ).test(subject.said),
    about: scarce.about,
    text: `What happens when two people go for the last ${thing} at the same moment?`,
    why: `${asks(deed)}. Both will have seen it as free.`,
    options: choices({
      [`${subject.who} sees that it has gone, and is offered what is left`]: 'The first to confirm gets it.',
      [`${subject.who} is put on a waiting list`]: 'Needs a waiting list.',
    }),
    countsAsAnswer: 'What the slower of the two sees.',
    settle: asOutcomeIn(state, subject),
  };
};

export const tooLate: GapFinder = (subject) => {
  const deed = deedOf(subject, 'cancel change edit modify reschedule amend withdraw update');
  if (
    !deed ||
    !/order|booking|reservation|appointment|application|payment|transfer|invoice|delivery|submission|bid|claim|request/.test(
      deed.thing,
    )
  )
    return undefined;
  const { verb, thing } = deed;
  return {
    topic: 'too late',
    filled:
      subject.isWorked ||
      anyOf('until; before; after; once; already; within; as long as; any ?time; not yet; unless; only').test(
        subject.said,
      ),
    text: `Until when can ${subject.who} ${verb} ${thing}?`,
    why: `${asks(deed)}. At some point others will have acted on it.`,
    options: choices({
      [`${thing} can be ${participle(verb)} until work on it starts`]: 'Later attempts need a refusal.',
      [`${thing} can be ${participle(verb)} at any time`]: 'Work already done must be undone.',
    }),
    countsAsAnswer: 'The last state or moment in which it is allowed.',
    settle: asStatement(`${thing} can be ${participle(verb)}`),
  };
};

export const nothingToShow: GapFinder = (subject) => {
  const search = deedOf(subject, 'search filter find');
  const list = deedOf(subject, 'see view list browse');
  const deed =
    search ??
    (list && /\b(?:list|all|history)\b|^the [\w -]+[^su]s$/.test(`${list.rest.split(' ', 3).join(' ')}`)
      ? list
      : undefined);
  if (!deed) return undefined;
  const state = search ? 'nothing matches' : 'there is nothing to show yet';
  return {
    topic: 'nothing to show',
    filled: subject.isWorked || anyOf('empty; none; nothing; zero; no \\w+; 0').test(subject.said),
    text: `What does ${subject.who} see when ${state}?`,
    why: `${asks(deed)}. An empty screen looks the same as a broken one.`,
    options: choices({
      [`${subject.who} sees a message that ${state}`]: '',
      [search
        ? `${subject.who} sees the nearest matches, marked as such`
        : `${subject.who} sees how to add the first one`]: '',
    }),
    countsAsAnswer: 'What is on the screen then.',
    settle: asOutcomeIn(state, subject),
  };
};

export const badRows: GapFinder = (subject) => {
  const deed = deedOf(subject, 'import upload load');
  if (!deed || (deed.verb !== 'import' && !/csv|spreadsheet|excel|bulk|list of/i.test(deed.rest)))
    return undefined;
  const state = 'some entries in the file are not valid';
  return {
    topic: 'partly valid',
    filled: anyOf(
      'invalid; malformed; not valid; bad; skip\\w*; errors?; reject\\w*; all or nothing; fail\\w*',
    ).test(subject.said),
    text: `What happens when ${state}?`,
    why: `${asks(deed)}. Half an import is hard to notice and hard to take back.`,
    options: choices({
      [`Nothing is imported, and ${subject.who} sees each bad entry with its line`]: '',
      [`The valid entries are imported, and ${subject.who} sees which were left out`]:
        'A second try must not add them again.',
    }),
    countsAsAnswer: 'What is kept, and what they are told.',
    settle: asOutcomeIn(state, subject),
  };
};

export const duplicates: GapFinder = (subject) => {
  const deed = deedOf(subject, 'create add register invite import rename subscribe');
  if (
    !deed ||
    !/\b(?:account|user|member|customer|contact|tag|label|categor(?:y|ie)|group|team|project|product|colleague|teammate|employee|student|patient|supplier|code|folder)s?$/.test(
      deed.thing,
    )
  )
    return undefined;
  const state = 'the same one exists already';
  return {
    topic: 'duplicate',
    filled:
      subject.isWorked ||
      anyOf('already; duplicates?; unique; exists?; existing; twice; same').test(subject.said),
    text: `What happens when ${subject.who} tries to ${deed.verb} ${deed.thing.replace('the', 'the same')} twice?`,
    why: `${asks(deed)}, and says nothing of doing so twice.`,
    options: choices({
      [`The attempt is refused, and ${subject.who} sees the existing one`]: 'Say what makes two the same.',
      'The existing one is updated': '',
      'Both are kept': 'People must be able to tell them apart.',
    }),
    countsAsAnswer: 'What makes two the same, and what becomes of the second.',
    settle: asOutcomeIn(state, subject),
  };
};

export const wrongEntry: GapFinder = (subject) => {
  const [found] = mentions(
    subject.sources,
    /\b(?:enters?|types?|appl(?:y|ies)|redeems?|scans?) (?:an? |the |their |my )?(?:valid )?((?:[a-z-]+ )?(?:code|password|pin|coupon|voucher|address|number|barcode))\b/i,
  );
  if (!found) return undefined;
  const situation = `${subject.who} enters a wrong ${found.groups[0]}`;
  return {
    topic: 'wrong entry',
    filled:
      subject.showsFailure ||
      anyOf('invalid; wrong; incorrect; unknown; not valid; errors?').test(subject.said),
    about: found.about,
    text: `What happens when ${situation}?`,
    why: `${says(found)}, and covers only one that is right.`,
    options: choices({
      [`${subject.who} sees what is wrong with it, and can try again`]: '',
      [`${subject.who} sees only that it was not accepted`]: 'Gives nothing away to somebody who guesses.',
    }),
    countsAsAnswer: 'What they see, and whether they can try again.',
    settle: asOutcome(situation),
  };
};

export const editedMeanwhile: GapFinder = (subject) => {
  const deed = deedOf(subject, 'edit update change modify');
  const [shared] = mentions(
    subject.sources,
    anyOf(
      'together; colleagues; teammates; collaborat\\w+; shared; (?:any|all|several|multiple|other) (?:team )?(?:editors|members?|users|agents|people)',
    ),
  );
  if (!deed || !shared) return undefined;
  const state = `somebody else has changed ${deed.thing} meanwhile`;
  return {
    topic: 'edited meanwhile',
    filled: anyOf(
      'conflicts?; same time; simultaneous\\w*; concurrent\\w*; locked; overwrit\\w+; merged?; meanwhile',
    ).test(subject.said),
    about: shared.about,
    text: `What happens when two people change ${deed.thing} at the same time?`,
    why: `${says(shared)}. Left alone, the later save wipes out the earlier one.`,
    options: choices({
      [`${subject.who} sees the other change, and chooses what to keep`]: '',
      'The later change replaces the earlier one': 'Work can be lost unnoticed.',
    }),
    countsAsAnswer: 'Whose change is kept, and who is told.',
    settle: asOutcomeIn(state, subject),
  };
};
