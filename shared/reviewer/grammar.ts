import { canBeVerb, wordsOf } from '../text/words';

/** What somebody does, such as "renew" and "a loan online". */
export interface Deed {
  verb: string;
  rest: string;
  /** What it is done to, such as "the loan". */
  thing: string;
}

export function thirdPerson(verb: string): string {
  if (verb === 'be' || verb === 'have') return verb === 'be' ? 'is' : 'has';
  if (/[^aeiou]y$/.test(verb)) return `${verb.slice(0, -1)}ies`;
  return /(?:s|x|z|ch|sh|o)$/.test(verb) ? `${verb}es` : `${verb}s`;
}

const IRREGULAR: Record<string, string> = {
  buy: 'bought',
  build: 'built',
  cancel: 'cancelled',
  choose: 'chosen',
  give: 'given',
  hide: 'hidden',
  make: 'made',
  pay: 'paid',
  put: 'put',
  read: 'read',
  resend: 'resent',
  reset: 'reset',
  run: 'run',
  sell: 'sold',
  send: 'sent',
  set: 'set',
  split: 'split',
  submit: 'submitted',
  take: 'taken',
  transfer: 'transferred',
  undo: 'undone',
  withdraw: 'withdrawn',
  write: 'written',
};

export function participle(verb: string): string {
  if (Object.hasOwn(IRREGULAR, verb)) return IRREGULAR[verb] ?? verb;
  if (/^(?:un)?[^aeiou]+[aeiou][bdgmnpt]$/.test(verb)) return `${verb}${verb.at(-1)}ed`;
  return verb.replace(/([^aeiou])y$/, '$1i').replace(/e?$/, 'ed');
}

const THEIRS: Record<string, string> = {
  'i am': 'they are',
  "i'm": 'they are',
  'i was': 'they were',
  "i've": 'they have',
  i: 'they',
  we: 'they',
  me: 'them',
  us: 'them',
  my: 'their',
  our: 'their',
  mine: 'theirs',
  myself: 'themselves',
};

/** Words that the actor spoke, as said about them. */
export function aboutThem(text: string): string {
  return text.replace(
    /"[^"]*"|\b(?:I am|I['’]m|I was|I['’]ve|I|[Ww]e|me|us|[Mm]y|[Oo]ur|mine|myself)\b/g,
    (word) => THEIRS[word.toLowerCase().replace('’', "'")] ?? word,
  );
}

/** "the member", for "Member who has a card". */
export function theActor(actor: string | null): string {
  const role =
    (actor ?? '').split(
      /,| (?:who|that|with|whose|in|at|on|from|interested|\w+ing (?:an?|the|my|to|for|with)) /,
    )[0] ?? '';
  const words = role.replace(/\b\p{Lu}\p{Ll}+\b/gu, (word) => word.toLowerCase());
  return words && wordsOf(words).length <= 5 && !/^some/.test(words) ? `the ${words}` : 'the user';
}

const THING_ENDS =
  /[,(]| (?:to|of|in|on|at|by|for|from|with|without|into|via|as|that|which|who|when|whenever|if|so|before|after|until|while|and|or|I|they|using|based|online|again|myself|themselves|up|together|(?<!\b(?:an?|the|my) )\w+ly|\w+ed (?:by|in|to|with)|(?<=\w\w\w )\w+ed$)(?: |$)/;
const NOT_A_DEED =
  /^(?:be|have|know|understand|ensure|make|feel|let|allow|avoid|keep|stay|not|only|learn|get|receive|do|prevent)$/;

function thingIn(words: string): string {
  const phrase =
    ` ${words.replace(/^(?:for|up|out|in|to|with|on|at|through) |^(?:one|some|any|each|all) of /, '')}`
      .split(THING_ENDS)[0]
      ?.trim() ?? '';
  const noun = phrase.replace(
    /^(?:(?:an?|the|my|our|their|his|her|its|all|any|some|each|every|new|own|existing) )+/i,
    '',
  );
  const isNoun =
    noun &&
    wordsOf(noun).length <= 4 &&
    !/^(?:it|them|me|how|what|whether|which|who|where|when|if|that|in|out|up)\b/.test(noun);
  return isNoun ? `the ${noun.replace(/\b\p{Lu}\p{Ll}+\b/gu, (word) => word.toLowerCase())}` : 'it';
}

/** The action that a want such as "to be able to renew a loan" names, if it names one. */
export function deedIn(want: string): Deed | undefined {
  const plain = want.replace(
    /^(?:to )?(?:be able|have the (?:ability|option)|the (?:ability|option)|a way) to /i,
    'to ',
  );
  const [, to, first = '', rest = ''] =
    /^(to )?(?:(?!apply|reply|supply)\w+ly )?([a-z-]+)(?: (.*))?$/i.exec(plain) ?? [];
  const verb = first.toLowerCase();
  if (!verb || NOT_A_DEED.test(verb) || (!to && (!canBeVerb(verb) || rest.startsWith('to '))))
    return undefined;
  return { verb, rest: aboutThem(rest), thing: thingIn(rest) };
}

/** The thing that a want such as "a weekly report" or "to have a calendar" names, if it names one. */
export function toolIn(want: string): string | undefined {
  const words = /^(?:to have )?(an? .+)/i.exec(want)?.[1];
  const thing = words && thingIn(words);
  return thing === 'it' ? undefined : thing;
}

/** The action in a step such as "the member renews the loan". */
export function deedInStep(step: string): Deed | undefined {
  const [, word = '', rest = ''] =
    /^(?:I|we|they|s?he|(?:the|an?) [\w-]+|\p{Lu}\w+) (?:tr(?:y|ies) to )?([a-z]+) (.+)$/u.exec(step) ?? [];
  const verb = [word, word.replace(/s$/, ''), word.replace(/es$/, ''), word.replace(/ies$/, 'y')].find(
    canBeVerb,
  );
  return verb ? { verb, rest, thing: thingIn(rest) } : undefined;
}

const FINITE =
  /\b(?:is|are|am|was|were|has|have|does|do|can|cannot|may|must|shall|should|will|won['’]t|sees?|gets?|shows?|stays?|keeps?)\b|^(?:I|we|they|it|nothing|nobody) \w|^(?:the|an?|their|my|no|each|every) (?:[\w'’-]+ ){1,3}[a-z]+[^s\W]s\b/i;

/** Whether it has a subject and a verb, as far as a pattern can tell. */
export function isSentence(text: string): boolean {
  return wordsOf(text).length > 2 && FINITE.test(text);
}
