import type { Keywords } from '../gherkin/keywords';
import type { Phase } from '../gherkin/phases';
import type { SketchStep } from '../gherkin/sketch';
import { trimOf } from '../text/plain-text';
import { outsideQuotes } from './passages';

export const PHASE_ORDER: Phase[] = ['given', 'when', 'then'];

const AUXILIARY = /\b(?:is|are|am|has|have|was|were|will|should|does|can|sees?|gets?|shows?)\b/;

export function stepText(text: string): string {
  return trimOf(text.trimEnd().replace(/(?:->|=>|→)$/, ''), ' ,;.，。、–—').replace(/,? and$/i, '');
}

/**
 * "A, and B" is two steps. "The name and the address are valid" is one, and so is "a, b, and c".
 * Whoever writes keywords with a capital (`stresses`) means none by a plain "and".
 */
function splitAtAnd(step: SketchStep, keywords: Keywords, stresses: boolean): SketchStep[] {
  const bare = outsideQuotes(step.text);
  for (const { 0: word, index = 0 } of [
    ...bare.matchAll(keywords.inside.and),
    ...bare.matchAll(keywords.inside.but),
  ]) {
    const [left, right] = [bare.slice(0, index), bare.slice(index + word.length)];
    const stressed = word.length > 1 && /^\p{Lu}/u.test(word);
    const hasSubject = /^ (?:I|we|they|s?he|it) /.test(right);
    const twoClauses =
      /^ (?:the|an?|my|their|no) /.test(right) && AUXILIARY.test(left) && AUXILIARY.test(right);
    const next = keywords.step(step.text.slice(index));
    const isClause = !stresses && (hasSubject || (twoClauses && !/, \S/.test(left)));
    if (!next?.rest || !left.trim() || !(stressed || isClause)) continue;
    const rest = { phase: step.phase, keyword: next.keyword, text: next.rest };
    return [
      ...splitAtAnd({ ...step, text: stepText(step.text.slice(0, index)) }, keywords, stresses),
      ...splitAtAnd(rest, keywords, stresses),
    ];
  }
  return [step];
}

/** Whether a When or Then inside the sentence has a capital. */
export function stressesKeywords(text: string, { inside }: Keywords): boolean {
  const bare = outsideQuotes(text);
  return [...bare.matchAll(inside.when), ...bare.matchAll(inside.then)].some(([word]) =>
    /^\p{Lu}/u.test(word),
  );
}

/** Where a phase begins in a sentence. After a comma or in capitals, a keyword is surely one. */
function startOf(phase: Phase, text: string, keywords: Keywords): number | undefined {
  const bare = outsideQuotes(text);
  const found = [...bare.matchAll(keywords.inside[phase])].map(({ 0: word, index = 0 }) => ({
    index,
    stressed: /^\p{Lu}/u.test(word),
    sure: /[,;，、] ?$/.test(bare.slice(Math.max(0, index - 2), index)),
  }));
  const plain = found.find(({ index }) => phase === 'when' || !bare.slice(0, index).endsWith(' and '));
  return (found.find(({ stressed }) => stressed) ?? found.find(({ sure }) => sure) ?? plain)?.index;
}

/** The steps in one sentence. `phases` are those that may begin inside it, since no line below begins them. */
export function splitSteps(first: SketchStep, phases: Phase[], keywords: Keywords): SketchStep[] {
  const done: SketchStep[] = [];
  let current = first;
  const stresses = stressesKeywords(first.text, keywords);
  const cut = (at: number, next: SketchStep): void => {
    done.push({ ...current, text: stepText(current.text.slice(0, at)) });
    current = next;
  };
  for (const phase of phases) {
    const at = startOf(phase, current.text, keywords);
    const next = at === undefined ? undefined : keywords.step(current.text.slice(at));
    // "Given a loan, when I renew it, the fee is waived" leaves its Then out.
    const comma =
      phase === 'then' && current.phase === 'when' && done.length > 0
        ? outsideQuotes(current.text).search(/, (?!and |but )/)
        : -1;
    if (at !== undefined && next?.rest) cut(at, { phase, keyword: next.keyword, text: next.rest });
    else if (comma > 0) cut(comma, { phase, text: current.text.slice(comma + 2) });
  }
  const steps = [...done, { ...current, text: stepText(current.text) }];
  // A step on a line of its own stays as it was written.
  return done.length === 0 ? steps : steps.flatMap((step) => splitAtAnd(step, keywords, stresses));
}
