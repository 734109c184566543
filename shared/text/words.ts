export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** A pattern for any of these phrases, as whole words. */
export function anyOf(phrases: string, flags = 'i'): RegExp {
  return new RegExp(
    `(?<![\\w-])(?:${phrases
      .trim()
      .split(/\s*;\s*/)
      .join('|')})(?![\\w-])`,
    flags,
  );
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+(?:['’][a-z]{1,2})?/gu) ?? [];
}

/** Crude, but the same for "renew", "renews", "renewed" and "renewing". */
export function stem(word: string): string {
  if (word.length < 4) return word;
  return word
    .replace(/['’]s$/, '')
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=...)(?:ing|ed|(?<!s)s)$/, '')
    .replace(/(?<=...)e$/, '')
    .replace(/([b-df-hj-np-tv-z])\1$/, '$1');
}

const FUNCTION_WORDS = wordSet(`
  a an the this that these those i i'm me my we us our you your he she his her it its they them their there
  am is are was were be been being has have had do does did can could may might must shall should will would
  to of in on at by for from with into as and or so then than if when which who what able ability also just own`);

/** The stems of the words that carry the meaning. */
export function stemsOf(text: string): Set<string> {
  return new Set(wordsOf(text).flatMap((word) => (FUNCTION_WORDS.has(word) ? [] : stem(word))));
}

export function sharedStems(one: Set<string>, other: Set<string>): number {
  return [...one].filter((word) => other.has(word)).length;
}

const ONLY_VERBS = wordSet(`
  accept activate add adjust allow analyse analyze annotate apply approve ask assign attach authorise authorize
  browse buy calculate cancel choose collect combine compare configure confirm connect convert create customise
  customize deactivate deal decide decline define delete deploy describe determine do develop disable discover discuss
  distribute edit embed enable enforce enter evaluate execute explore find follow generate get give have hide identify
  include inform insert inspect install integrate invite join keep know learn let maintain make manage merge migrate
  modify move notify organise organize pay perform prevent provide publish put read receive redeem redeploy register reject
  remove rename renew reopen reorder replace reschedule resend reset resolve restore resume retrieve retry revoke save
  see select sell send submit subscribe suspend take tell translate understand undo unlock unpublish unsubscribe
  validate verify visualise visualize withdraw write`);

const VERBS_AND_NOUNS = wordSet(`
  access archive block book borrow build change charge check clear click close comment complete contact copy design
  display download drag drop email export file filter flag import issue leave link list load lock log mark message
  monitor open order pause place play post preview print process rate record refund release reply report request
  reserve return review run scan schedule search set share show sign sort start stop store switch sync tag test track
  transfer update upgrade upload use view vote watch`);

const MOSTLY_VERBS = wordSet(
  'archive download export import monitor pass print share sort track update upload view',
);
const SMALL_WORDS =
  /^(?:all|both|not|only|even|about|after|before|under|over|via|within|without|through|across|per|how|why|where)$|(?:[^s]s|ing|ed|ly)$/;

const OBJECT_OPENERS = wordSet(
  'a an the my our their its all any each every it them this these those new up in out me',
);

/** Whether the first of these words is a verb in its plain form, as far as a word list can tell. */
export function startsWithVerb([word = '', next = '']: string[]): boolean {
  if (ONLY_VERBS.has(word) || /...(?:i[sz]e|ify)$/.test(word)) return true;
  if (MOSTLY_VERBS.has(word))
    return next !== '' && !/^(?:date|time|history|status|of|button|link)$/.test(next);
  if (VERBS_AND_NOUNS.has(word)) return OBJECT_OPENERS.has(next);
  // Whatever else stands between "and" and "the" is a verb, unless it is a small word or a plural.
  return /^(?:the|an?|my|them|it)$/.test(next) && !FUNCTION_WORDS.has(word) && !SMALL_WORDS.test(word);
}

export function canBeVerb(word: string): boolean {
  return ONLY_VERBS.has(word) || VERBS_AND_NOUNS.has(word);
}
