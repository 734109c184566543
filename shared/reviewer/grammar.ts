import { wordsOf } from '../text/words';

export function thirdPerson(verb: string): string {
  if (verb === 'be' || verb === 'have') return verb === 'be' ? 'is' : 'has';
  if (/[^aeiou]y$/.test(verb)) return `${verb.slice(0, -1)}ies`;
  return /(?:s|x|z|ch|sh|o)$/.test(verb) ? `${verb}es` : `${verb}s`;
}

const FINITE =
  /\b(?:is|are|am|was|were|has|have|does|do|can|cannot|may|must|shall|should|will|won['’]t|sees?|gets?|shows?|stays?|keeps?)\b|^(?:I|we|they|it|nothing|nobody) \w|^(?:the|an?|their|my|no|each|every) (?:[\w'’-]+ ){1,3}[a-z]+[^s\W]s\b/i;

/** Whether it has a subject and a verb, as far as a pattern can tell. */
export function isSentence(text: string): boolean {
  return wordsOf(text).length > 2 && FINITE.test(text);
}
