import { partGround, partsOf, shapeOf, type DraftPart } from '../draft/draft-parts';
import { decisionsOf, outcomeOf } from '../story/decisions';
import type { Ground } from '../story/item';
import type { Question } from '../story/question';
import { readClause } from '../story/read-clause';
import type { ClausePart, Scenario, Statement, Story } from '../story/story';
import type { ItemList } from '../story/item-kinds';
import { plainly } from '../text/plain-text';
import { QuotableText, wordsIn } from '../text/quotable-text';
import { sharedStems, stemsOf } from '../text/words';

export function claimGround({ id, text }: Statement): Ground {
  return { on: 'claim', id, text };
}

export function scenarioGround({ id, gherkin }: Scenario): Ground {
  return { on: 'scenario', id, text: gherkin };
}

/** A question that is not decided reads as nothing, so that its next answer is a change too. */
export function decisionGround(question: Question): Ground {
  return { on: 'decision', id: question.id, text: outcomeOf(question) ?? '' };
}

/** What the draft itself says in the place of a part that somebody worded otherwise. */
export function clauseGround({ draft }: Story, part: ClausePart): Ground {
  return { on: 'clause', id: part, text: readClause(draft)[part] ?? '' };
}

const searchable = new WeakMap<DraftPart[], QuotableText>();

/** The parts of the draft that a quotation lies in. Where an example is also a claim, the one that fits `list`. */
export function partsQuoted(story: Story, quote: string, list: ItemList): DraftPart[] {
  const parts = partsOf(story);
  const draft = searchable.get(parts) ?? new QuotableText(story.draft);
  searchable.set(parts, draft);
  const places = draft.find(quote).map((span) => {
    const [start, end] = draft.offsetsOf(span);
    const lying = parts.filter((part) => part.start < end && start < part.end);
    const fitting = lying.filter(({ kind }) => shapeOf(kind) === shapeOf(list));
    return fitting.length > 0 ? fitting : lying;
  });
  // The same words may also stand inside a longer sentence.
  const { length } = wordsIn(quote);
  const whole = places.find(([part]) => part && wordsIn(part.quote).length === length);
  return whole ?? places.find((some) => some.length > 0) ?? [];
}

const ECHO = 0.6;

/** What an item evidently rests on, when whoever wrote it did not say: a sentence that it repeats, an answer that it echoes. */
export function groundsEchoedBy(story: Story, text: string): Ground[] {
  const [said, stems] = [plainly(text), stemsOf(text)];
  const sentence = partsOf(story).find((part) => plainly(part.text) === said);
  const decisions = decisionsOf(story).flatMap((question): Ground | [] => {
    const answer = stemsOf(question.resolution.text);
    const echoes = answer.size > 1 && sharedStems(answer, stems) >= answer.size * ECHO;
    if (question.resolution.kind !== 'answered' || !echoes) return [];
    const isWhole = said === plainly(question.resolution.text);
    return { ...decisionGround(question), ...(!isWhole && { partly: true }) };
  });
  return [...(sentence ? [partGround(sentence)] : []), ...decisions];
}

/** A question about a claim rests on it. One about a scenario rests on what that does, since its answer may reword it. */
export function groundsAbout({ claims, scenarios }: Story, about: string | undefined): Ground[] {
  const claim = claims.find(({ id }) => id === about);
  const basis = scenarios.find(({ id }) => id === about)?.basis ?? [];
  return claim ? [claimGround(claim)] : basis.filter(({ on }) => on === 'draft');
}

// Fewer words could come from anywhere.
const TELLING = 3;

/** A question rests on the passage that it quotes, though it is not what was made of that passage. */
export function groundsQuotedIn(story: Story, question: string): Ground[] {
  const quotes = [...question.matchAll(/“([^“”]+)”/g)].map(([, quote = '']) => quote);
  return quotes
    .filter((quote) => wordsIn(quote).length >= TELLING)
    .flatMap((quote) => partsQuoted(story, quote, 'claims'))
    .map((part) => ({ ...partGround(part), partly: true }));
}
