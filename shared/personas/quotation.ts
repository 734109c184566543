import type { Scenario, Step } from '@cucumber/messages';
import { keywordsFor, type KeywordKind } from '../gherkin/keywords';
import { parseScenario } from '../gherkin/parse-scenario';
import { phasesOf } from '../gherkin/phases';
import { cellsOf, rowsOf } from '../gherkin/step-data';
import type { StatementList } from '../story/item-kinds';
import { wordsIn, type QuotableText } from '../text/quotable-text';

/** The draft's own words for an item, or why it cannot count as stated. */
export type Verdict = { quote: string } | { doubt: string };

export const NOT_FOUND = { doubt: 'The draft does not contain the words that it quoted.' };
export const REWORDED = { doubt: 'The draft does not say it in these words.' };
const IN_CONTEXT = {
  doubt: 'The draft has these words, but what stands around them may change their sense.',
};
const ADDS_OUTCOME = { doubt: 'It adds an outcome that the draft does not state.' };

const EXCLUDING =
  /out.of.scope|not in scope|non.goals?|excluded|exclusions|not (?:part of|included in) this|hors (?:du )?p[ée]rim[èe]tre|nicht im (?:umfang|scope)|nicht (?:teil|enthalten)|fuera de(?:l)? alcance|fora d[eo] escopo|fuori (?:dall.)?ambito|buiten (?:de )?scope/i;
// What stands under such words is not meant as it reads alone.
const LIMITING =
  /\b(?:open (?:questions?|points?)|ideas?|maybe|tb[cd]|rejected|later|future|not|never|if|when|unless|only|except|until|while)\b/i;
// That a sentence excludes something is the model's reading. One that denies nothing cannot.
const NEGATING = /\b(?:not|never|no|later)\b/i;
const MORE_ROWS = /^[^\n]*\n[ \t]*\|/;
const LIST_ITEM = /^\s*(?:[-*+•]|\d+[.)])\s/;

/** The words ahead of a place on its line, and the line that introduces its list or section. */
function headingsOver(draft: QuotableText, word: number): string {
  const [own = '', ...above] = draft
    .before(word)
    .split(/\r\n?|\n/)
    .reverse();
  const lead = own.split(/[.!?]\s/).at(-1);
  const isHeading = (line: string): boolean => /^\s*#|:[\s*_]*$|^\*\*.*\*\*$/.test(line);
  const intro = LIST_ITEM.test(own)
    ? above.find((line) => /^\S/.test(line) && !LIST_ITEM.test(line))
    : above.find(isHeading);
  return intro && (isHeading(intro) || wordsIn(intro).length <= 4) ? `${intro}\n${lead}` : (lead ?? '');
}

/**
 * A statement is stated when it is whole sentences of the draft, standing where the draft means them that way.
 * A true quotation is not enough: a model can put any text beside one.
 */
export function statedSentence(draft: QuotableText, text: string, list: StatementList): Verdict {
  const spans = draft.find(text);
  const span = spans.find(([from, to]) => {
    const headings = headingsOver(draft, from);
    const excluded = EXCLUDING.test(`${headings} ${text}`);
    const fits =
      list === 'outOfScope' ? excluded || NEGATING.test(text) : !excluded && !LIMITING.test(headings);
    return fits && draft.opensAt(from) && draft.closesAt(to);
  });
  if (span) return { quote: draft.quote(span) };
  return spans.length > 0 ? IN_CONTEXT : REWORDED;
}

function wordsOfStep({ text, dataTable, docString }: Step): string[] {
  return wordsIn([text, ...(dataTable?.rows.flatMap(cellsOf) ?? []), docString?.content ?? ''].join('\n'));
}

/** A scenario as the runs of words that the draft must hold in order, each with the keywords that may lead it. */
function runsOf({
  steps,
  examples,
}: Scenario): { leads: KeywordKind[]; words: string[]; isOutcome: boolean }[] {
  const phases = phasesOf(steps);
  const runs = steps.map((step, at) => {
    const [previous, phase] = [phases[at - 1], phases[at]];
    const leads: KeywordKind[] = phase && phase !== previous ? [phase] : ['and', 'but', phase ?? 'and'];
    return { leads, words: wordsOfStep(step), isOutcome: phase === 'then' };
  });
  const tables = examples.map((block) => ({
    leads: ['examples' as const],
    words: wordsIn([block.name, ...rowsOf(block).flatMap(cellsOf)].join('\n')),
    isOutcome: false,
  }));
  return [...runs, ...tables];
}

/** A scenario is stated when the draft has the same steps, under the same keywords, and no more. */
export function statedScenario(draft: QuotableText, gherkin: string, language: string): Verdict {
  const { scenario } = parseScenario(gherkin, language);
  if (!scenario?.steps.length || scenario.description.trim()) return REWORDED;
  if (scenario.tags.some(({ name }) => !draft.text.includes(name))) return REWORDED;
  const spellings = (leads: KeywordKind[]): string[][] =>
    [...keywordsFor(language, ...leads), ...keywordsFor('en', ...leads)]
      .map(wordsIn)
      .filter((words) => words.length > 0);
  const runs = runsOf(scenario).map((run) => ({ ...run, leads: spellings(run.leads) }));
  const further = spellings(['and', 'but', 'then']);

  let verdict = REWORDED;
  for (let from = 0; from < draft.words.length; from++) {
    let at = from;
    const missing = runs.find(({ leads, words }) => {
      const lead = leads.find((keyword) => draft.has([...keyword, ...words], at));
      if (lead) at += lead.length + words.length;
      return !lead;
    });
    if (missing?.isOutcome && at > from) verdict = ADDS_OUTCOME;
    if (missing) continue;
    const afterGiven = spellings(['given', 'and']).some((keyword) => {
      const line = wordsIn(draft.before(from).trimEnd().split('\n').at(-1) ?? '');
      return keyword.every((word, offset) => line[offset] === word);
    });
    const isFirstStep = scenario.steps[0]?.keywordType === 'Context' || !afterGiven;
    const goesOn =
      further.some((keyword) => draft.has(keyword, at)) || MORE_ROWS.test(draft.after([from, at]));
    const isWhole = draft.closesAt(at) && !goesOn;
    const isMeant = !EXCLUDING.test(headingsOver(draft, from));
    if (isFirstStep && isWhole && isMeant && draft.opensAt(from)) return { quote: draft.quote([from, at]) };
  }
  return verdict;
}
