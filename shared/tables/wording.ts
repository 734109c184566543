import type { Condition, Outcome, TableContent } from '../story/table';

/** A step around the place of its value. With `choice`, the value is one of two phrases, for yes and for no. */
export interface Wording {
  before: string;
  after: string;
  choice?: [string, string];
  /** It was written with "When": the condition is part of the action. */
  acts?: boolean;
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** A name as part of a sentence: no capital unless it is an abbreviation, and no question mark. */
export function inSentence(name: string): string {
  const text = oneLine(name).replace(/ ?[?:]$/, '');
  return /^\p{Lu}[\p{Ll}\d-]*( |$)/u.test(text) && !/^.( |$)/.test(text)
    ? text.charAt(0).toLowerCase() + text.slice(1)
    : text;
}

export function withArticle(name: string): string {
  const text = inSentence(name);
  return /^(the|an?|my|their) /i.test(text) ? text : `the ${text}`;
}

const NEGATIVES: Record<string, string> = { has: 'does not have', have: 'do not have', can: 'cannot' };

const ADJECTIVE =
  /^(\p{L}{3,}(ed|[ai]ble|ive|potent|gent)|valid|paid|overdue|due|late|free|full|online|open|new|empty|transient|permanent|(logged|signed) in|in stock)$/u;

/** "Order is paid", "Is the order paid?", "Has a voucher" and "Expired" can all be said in both senses. */
function booleanStep(name: string): string {
  const text = inSentence(name);
  const asked = /^(is|are|was) (the \S+) (.+)$/.exec(text);
  const sentence = asked ? `${asked[2]} ${asked[1]} ${asked[3]}` : ADJECTIVE.test(text) ? `is ${text}` : text;
  const [, subject, verb, rest] =
    /^(?:(.+?) )??(is|are|was|were|has|have|can) (?!not |no |been )(.+)$/.exec(sentence) ?? [];
  if (!verb) return `${text} is "<value>"`;
  return `${subject ? withArticle(subject) : 'it'} <${verb}|${NEGATIVES[verb] ?? `${verb} not`}> ${rest}`;
}

export function defaultConditionStep({ name, type }: Condition): string {
  if (type === 'boolean') return booleanStep(name);
  return `${withArticle(name)} is ${['enum', 'text', 'date'].includes(type) ? '"<value>"' : '<value>'}`;
}

export const defaultOutcomeStep = ({ name }: Outcome): string =>
  `${name.trim().endsWith('?') ? inSentence(name) : withArticle(name)} is "<value>"`;

export const defaultAction = ({ name }: TableContent): string => `${withArticle(name)} is applied`;

function readWording(step: string): Wording {
  const text = oneLine(step).replace(/^(Given|When|Then|And) /, '');
  const place = /<([^<>\s][^<>]*)>|\{([^{}]*)\}/.exec(text);
  if (!place) return { before: `${text} "`, after: '"' };
  const [yes = '', no] = (place[1] ?? place[2] ?? '').split('|').map(oneLine);
  const around = { before: text.slice(0, place.index), after: text.slice(place.index + place[0].length) };
  return no === undefined ? around : { ...around, choice: [yes, no] };
}

export function conditionWording(condition: Condition): Wording {
  const { choice, ...around } = readWording(condition.step?.trim() || defaultConditionStep(condition));
  const acts = /^\s*When /.test(condition.step ?? '');
  return { ...around, acts, choice: condition.type === 'boolean' ? choice : undefined };
}

export const outcomeWording = (outcome: Outcome): Wording =>
  readWording(outcome.step?.trim() || defaultOutcomeStep(outcome));

export const actionWording = (table: TableContent): string =>
  oneLine(table.action ?? '').replace(/^When /, '') || defaultAction(table);

export const fill = ({ before, after }: Wording, value: string): string => oneLine(before + value + after);

/** A yes-or-no condition as two clauses, for when it holds and when it does not, if its step or its name allows. */
export function booleanPhrases(condition: Condition): string[] | undefined {
  const clauses = (wording: Wording): string[] | undefined =>
    wording.choice?.map((phrase) =>
      fill(wording, phrase).replace(/^an? (.+?) (?:that|who|which) /, 'the $1 '),
    );
  const worded = clauses(conditionWording(condition));
  // A step can be a mere noun, as in "a shopper with a club card", which would not follow "when".
  return worded?.every((clause) => /^(the|it|I|they) /.test(clause))
    ? worded
    : clauses(conditionWording({ ...condition, step: undefined }));
}

/**
 * The same for a table of claims, whose sentences are locked as rules. A step that names a person, a thing or a figure is
 * about one example, and then the condition's name is quoted, which is never wrong.
 */
export function booleanPhrasesInClaim(condition: Condition): string[] {
  const wording = conditionWording(condition);
  const clauses = wording.choice?.map((phrase) => fill(wording, phrase));
  const isGeneral = condition.step?.trim() ? /^(?!an? )\p{Ll}[^"“\d]*$/u : /^the /;
  return clauses?.every((clause) => isGeneral.test(clause))
    ? clauses
    : ['true', 'false'].map((truth) => `“${oneLine(condition.name).replace(/ ?\?$/, '')}” is ${truth}`);
}

/** A person gave the words of every step, so none is pieced together from a heading. */
export function isWorded({ conditions, outcomes, action }: TableContent): boolean {
  const hasAction =
    Boolean(action?.trim()) || conditions.some((condition) => conditionWording(condition).acts);
  return hasAction && [...conditions, ...outcomes].every(({ step }) => step?.trim());
}
