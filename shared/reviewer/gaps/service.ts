import { anyOf } from '../../text/words';
import { asOutcome, asOutcomeIn, asStatement, choices, says, whenSaid } from './gap';

export const SERVICE =
  /\b(?:(?:external|third[- ]party|payment|card|shipping|tax|identity|email|mail|sms|credit|weather|geocoding|exchange[- ]rate|partner|supplier|carrier|bank)(?:['’]s)? (?:[a-z]+ )?(?:service|provider|gateway|API|system|processor|server)|Stripe|PayPal|Salesforce|Twilio|SendGrid|Mailchimp|HubSpot|Slack|Google (?:Calendar|Maps|Drive)|Outlook|Dropbox|QuickBooks|Xero|SAP|LDAP|Active Directory|CRM|ERP)\b/;

export function serviceName(words: string): string {
  return /^\p{Lu}\p{Ll}|^SAP/u.test(words) ? words : `the ${words}`;
}

export const outage = whenSaid(
  SERVICE,
  'unavailable; unreachable; (?:is|are|goes) down; outage; time[sd]? ?outs?; retr(?:y|ies|ied); offline; (?:not|never) (?:answer|respond|reachable|available|be reached)s?; fails?; failures?',
  (found, subject) => {
    const state = `${serviceName(found.words)} does not answer`;
    return {
      topic: 'outage',
      filled: false,
      text: `What happens when ${state}?`,
      why: `${says(found)}. It will be down or slow some day, and the story covers only the days when it is not.`,
      options: choices({
        [`Nothing is changed, and ${subject.who} is asked to try again later`]:
          'Simple, and the work waits for them.',
        [`The request is kept for another try, and ${subject.who} sees it as pending`]:
          'Needs a queue, and a limit on tries.',
      }),
      countsAsAnswer: 'What they see, and whether the work is kept.',
      settle: asOutcomeIn(state, subject),
    };
  },
);

export const twice = whenSaid(
  /\b(?:pays?|(?:is|are|be) (?:refunded|debited)|(?:card|account) (?:is|will be|must be) charged|charges? (?:the|a|my|their)|refunds? (?:the|an?)|transfers? (?:money|funds|[$€£]?\d)|^(?:place an order|check out))\b(?! (?:[$€£]?\d\S* )?(?:for )?(?:shipping|delivery|postage|attention|nothing|no\b))/i,
  'twice; idempoten\\w+; duplicates?; double\\S*; (?:only|exactly) once; second time; again; already',
  (found, { who }) => ({
    topic: 'sent twice',
    text: 'What happens when the same request arrives twice, after a double click or a lost connection?',
    why: `${says(found)}. Unless somebody builds against it, the money moves twice.`,
    options: choices({
      [`The money moves once, and ${who} sees the first result again`]:
        'Each request needs a key of its own.',
      [`The second request is refused, and ${who} sees that it was done already`]: '',
    }),
    countsAsAnswer: 'What the second request does, and what they see.',
    settle: asOutcome('the same request arrives a second time'),
  }),
);

export const retries = whenSaid(
  anyOf('retr(?:y|ies|ied); tr(?:y|ies|ied) again automatically'),
  '(?:\\d+|two|three|four|five) (?:more )?(?:times|attempts|retries|tries); once; twice; at most; maximum; gives? up; attempts?',
  (found) => ({
    topic: 'retries',
    filled: false,
    text: 'How often is it tried again, and what happens after the last try?',
    why: `${says(found)}, with no limit. Endless tries hide a fault and add to its load.`,
    options: choices({
      'It is tried 3 times with growing pauses, and then marked as failed':
        'Somebody must look at the failed ones.',
      'It is tried for 24 hours, and then the team is alerted': 'Outlasts most outages.',
    }),
    countsAsAnswer: 'A number of tries or a time, and what follows.',
    settle: asStatement('tries'),
  }),
);

export const unattended = whenSaid(
  /\b(?:nightly|overnight|every (?:night|hour|morning|\d+ (?:minutes|hours))|in the background|scheduled (?:job|task|run)|batch job|(?:sent|updated?|synced|generated|emailed|runs?) (?:\w+ ){0,4}(?:daily|weekly|monthly|hourly|automatically)|(?:daily|weekly|monthly) (?:\w+ )?(?:report|digest|summary|backup|email|reminder)|automatically (?:sent|updated?|synced?|generated?|renewed|deleted))\b/i,
  'fail\\w*; missed; alert\\w*; monitor\\w*; errors?; retr(?:y|ies|ied)',
  (found) => ({
    topic: 'unattended failure',
    text: 'Who finds out when a run fails or never starts?',
    why: `${says(found)}. Nobody watches it, so it can stop for weeks unnoticed.`,
    options: choices({
      'The team is alerted when a run fails or is missed': 'Needs monitoring.',
      'The time of the last good run is shown, and the next run catches up': '',
    }),
    countsAsAnswer: 'Who is told, and whether the missed work is made up.',
    settle: asStatement('when a run fails', 'invariants'),
  }),
);

export const undelivered = whenSaid(
  /\b(?:(?:sends?|sent|receives?|gets?) (?:\w+ ){0,3}(?:e-?mail|sms|text message)|(?:is|are|be) e-?mailed|e-?mail (?:is|are) sent)\b/i,
  'bounc\\w+; undeliver\\w+; (?:not|never) (?:be )?(?:arrive|delivered|sent)s?; resen[dt]; fail\\w*; retr(?:y|ies|ied)',
  (found, subject) => ({
    topic: 'undelivered',
    text: 'What happens when the message cannot be delivered?',
    why: `${says(found)}. That can fail after everything else has succeeded, and nobody would see it.`,
    options: choices({
      'The message is tried again, and a failure is shown to the team': '',
      [`${subject.who} can ask for the message again`]: '',
    }),
    countsAsAnswer: 'Whether it is tried again, and who is told.',
    settle: asOutcomeIn('the message cannot be delivered', subject),
  }),
);

export const bothSides = whenSaid(
  /\b(?:sync(?:s|ed|hroni[sz]e[sd]?)?|(?:work|edit)s? offline)\b/i,
  'conflicts?; wins?; both; one-way; overwrit\\w+; merged?; source of truth',
  (found) => ({
    topic: 'changed on both sides',
    text: 'Which side wins when both have changed?',
    why: `${says(found)}. Without a rule, one change is lost and nobody is told.`,
    options: choices({
      'The later change is kept': 'The earlier one is lost.',
      'Both changes are kept until somebody chooses': 'Needs a screen for choosing.',
      'Changes are copied in one direction only': '',
    }),
    countsAsAnswer: 'The rule that picks one, or who does.',
    settle: asStatement('when both sides changed'),
  }),
);

export const timeZone = whenSaid(
  /\b(?:midnight|noon|end of (?:the )?(?:day|month)|\d{1,2}(?::\d\d)? ?[ap]\.?m\b|(?:at|by|before|after|until) \d{1,2}:\d\d|(?:per|each|a) calendar day|daily limit)/i,
  'time ?zones?; UTC; GMT; CES?T; [ECMP][SD]T; local time; [A-Z]\\w+/[A-Z]\\w+; (?:London|Berlin|Paris|Eastern|Pacific|their|shop|store) time',
  (found, { who }) => ({
    topic: 'time zone',
    text: `In whose time zone is “${found.words}”?`,
    why: `${says(found)}. Servers keep UTC, so left alone it is neither yours nor theirs.`,
    options: choices({
      [`Times are in the time zone of ${who}`]: 'That zone must be known.',
      'Times are in the time zone of the business': 'Shifts with summer time.',
      'Times are in UTC': '',
    }),
    countsAsAnswer: 'A time zone, or whose it is.',
    settle: asStatement('the time zone'),
  }),
);

export const volume = whenSaid(
  /\b(?:(?:exports?|downloads?) (?:\w+ ){0,2}(?:all|every|entire|full|whole)|exports? (?:\w+ ){1,4}(?:to|as) (?:an? )?(?:csv|excel)|in bulk|bulk \w+)\b/i,
  '\\d[\\d,]* (?:rows|records|items|entries|lines|\\w+s); limit\\w*; at most; up to; background; paginat\\w+',
  (found, { who }) => ({
    topic: 'volume',
    text: 'How many records must this handle at once?',
    why: `${says(found)}, with no limit. What works for a hundred times out at a million.`,
    options: choices({
      [`Up to 10,000 records are handled while ${who} waits, and more are refused`]: '',
      [`Any number is handled in the background, and ${who} is told when it is done`]:
        'Needs a queue and a message.',
    }),
    countsAsAnswer: 'The largest number, and what happens beyond it.',
    settle: asStatement('the most records at once'),
  }),
);

export const uploads = whenSaid(
  /\b(?:uploads?|attach(?:es)?|(?:uploaded|attached) as) (?:an?|the|my|their|files?|photos?|images?|documents?)\b/i,
  '\\d+ ?[kmg]i?b; size; megabytes?; too (?:large|big)',
  (found) => ({
    topic: 'upload size',
    text: 'How large may an uploaded file be?',
    why: `${says(found)}, with no limit. Some server on the way has one, and its error will not be yours.`,
    options: choices({
      'A file can be up to 10 MB, and a larger one is refused with that limit':
        'Enough for documents and photos.',
      'A file can be up to 1 GB, and a larger one is refused with that limit':
        'Needs uploads that can resume.',
    }),
    countsAsAnswer: 'A size, and the types of file that are accepted.',
    settle: asStatement('the largest file'),
  }),
);
