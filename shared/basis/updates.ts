import { type DraftPart } from '../draft/draft-parts';
import { scenarioName } from '../gherkin/parse-scenario';
import { nameOf, printSketch } from '../gherkin/sketch';
import { lessBackgrounds, stepsBefore } from '../story/backgrounds';
import { partAnswered } from '../story/clause-answers';
import { notRejected, type Origin } from '../story/item';
import type { Question } from '../story/question';
import type { Scenario, Story, StoryItem } from '../story/story';
import type { ItemList } from '../story/item-kinds';
import type { Table } from '../story/table';
import { columnSentence } from '../tables/column-sentence';
import { isDecided } from '../tables/outcomes';
import { outcomesOf } from '../tables/read-examples';
import { scenarioFor } from '../tables/table-scenarios';
import { differingFigures, figuresIn, isAmong, numbersIn } from '../text/figures';
import { plainly } from '../text/plain-text';
import { carryOver } from './carry-over';
import { needsAPerson, type Change } from './changes';
import { restatedColumns } from './restated-table';
import { updatedTable } from './update-table';

/** What an item would say if it followed a change. */
export interface Update {
  fields: { text?: string; gherkin?: string; origin?: Origin; resolution?: Question['resolution'] } & Partial<
    Pick<Table, 'conditions' | 'outcomes' | 'rules'>
  >;
  /** Code writes it afresh, just as it would the first time. Any other update is a guess, for a person to check. */
  certain: boolean;
  /** It no longer has a step that a Background would give it. */
  endsBackgrounds?: boolean;
}

function fromDraft(
  story: Story,
  list: ItemList,
  item: StoryItem,
  was: string,
  part: DraftPart,
): Update | undefined {
  const origin = item.origin.kind === 'stated' ? { ...item.origin, quote: part.quote } : item.origin;
  const certain = part.kind === list && (part.marked || item.origin.kind === 'proposed');
  if ('rules' in item) {
    const table = part.table && updatedTable(item, was, part.table);
    return table && { fields: { ...table, origin }, certain };
  }
  if ('gherkin' in item) {
    if (!part.sketch || item.origin.kind === 'answered') return undefined;
    const others = notRejected(story.scenarios).filter((other) => other !== item);
    const name = nameOf(part.sketch, new Set(others.map(({ gherkin }) => scenarioName(gherkin))));
    const gherkin = printSketch({ ...part.sketch, name }, story.language);
    const has = (text: string, step: string): boolean =>
      text.split('\n').some((line) => plainly(line).endsWith(plainly(step)));
    return stepsBefore(story, item.claim).some((step) => has(was, step) && !has(part.text, step))
      ? { fields: { gherkin, origin }, certain: false, endsBackgrounds: true }
      : { fields: { gherkin: lessBackgrounds(story, gherkin, item.claim), origin }, certain };
  }
  if ('options' in item && item.resolution?.source?.kind === 'stated' && part.decision) {
    const resolution = { ...item.resolution, text: part.decision.answer, source: origin };
    return { fields: { text: part.decision.question, origin, resolution }, certain };
  }
  const isQuoted = 'text' in item && !('options' in item) && plainly(item.text).endsWith(plainly(was));
  if (!isQuoted) return undefined;
  // A lead-in that a person dropped stays out, unless it has changed.
  const isDropped =
    origin.kind === 'answered' &&
    item.basis?.some(({ text, under }) => text === item.text && under === part.under);
  return { fields: { text: isDropped ? part.text : part.wording, origin }, certain };
}

function rewritten(
  story: Story,
  list: ItemList,
  item: StoryItem,
  { was, now, part }: Change,
): Update | undefined {
  if (part) return fromDraft(story, list, item, was.text, part);
  if (was.on === 'column' && 'gherkin' in item && item.covers?.written) {
    const gherkin = scenarioFor(story, item);
    return gherkin ? { fields: { gherkin }, certain: true } : undefined;
  }
  if (was.on === 'column' && list === 'claims') {
    const table = notRejected(story.tables).find(({ id }) => id === was.table);
    const rule = table?.rules.find((one) => one.id === was.id && one.claim === item.id && isDecided(one));
    if (!table || !rule) return undefined;
    return {
      fields: { text: columnSentence(table, rule), origin: rule.origin ?? item.origin },
      certain: true,
    };
  }
  if (!('part' in item)) return undefined;
  if (was.on === 'clause') return now?.text ? { fields: { text: now.text }, certain: false } : undefined;
  const question = story.questions.find(({ id }) => id === was.id);
  const answered = question && partAnswered(question, story.language);
  return answered && { fields: { text: answered.text, origin: answered.origin }, certain: true };
}

/**
 * It expects a further figure that may follow from the changed one, and that code cannot work out again: one of the
 * same unit, such as a total, or any number where the change is to what the scenario starts from.
 */
function mayExpectASum({ language }: Story, scenario: Scenario, changes: Change[]): boolean {
  const outcomes = outcomesOf(scenario, language).join('\n');
  const [all, expected] = [numbersIn(scenario.gherkin), numbersIn(outcomes)];
  return changes.some(({ was, now }) => {
    const stated = figuresIn(now?.text ?? '');
    const changed = differingFigures(stated, figuresIn(was.text));
    if (differingFigures(figuresIn(outcomes), changed).some((one) => !isAmong(stated, one))) return true;
    const [earlier, present] = [numbersIn(was.text), numbersIn(now?.text ?? '')];
    const isNew = (number: string): boolean => present.includes(number) && !earlier.includes(number);
    const isInput = all.filter(isNew).length > expected.filter(isNew).length;
    return isInput && expected.some((number) => !present.includes(number));
  });
}

/** The one edit that a change made, made in the item's own words too. */
function carriedOver(story: Story, item: StoryItem, changes: Change[]): Update | undefined {
  const own = 'gherkin' in item ? item.gherkin : 'text' in item ? item.text : undefined;
  let words = own;
  for (const { was, now } of changes) {
    if (!own || !words || !now || !carryOver(own, was.text, now.text)) return undefined;
    // A question that weighs the old words against the new would be left with no choice.
    if ('options' in item && carryOver(own, now.text, was.text)) return undefined;
    // One edit may reach it by two ways, as through an answer and through that answer's claim.
    words = carryOver(words, was.text, now.text) ?? words;
  }
  if (words && 'gherkin' in item && mayExpectASum(story, { ...item, gherkin: words }, changes))
    return undefined;
  return words
    ? { fields: 'gherkin' in item ? { gherkin: words } : { text: words }, certain: false }
    : undefined;
}

/** Undefined where only a person can say what should follow. */
export function updateOf(story: Story, list: ItemList, item: StoryItem, all: Change[]): Update | undefined {
  const changes = all.filter((change) => !needsAPerson(change));
  if (changes.length === 0) return undefined;
  // Where a column or the draft writes the whole item, the rest of its basis has no say in the words.
  const whole = changes.map((change) => rewritten(story, list, item, change)).find(Boolean);
  if ('rules' in item && changes.some(({ was }) => was.on === 'claim')) {
    if (!whole && changes.some(({ was }) => was.on !== 'claim')) return undefined;
    const rules = restatedColumns({ rules: whole?.fields.rules ?? item.rules }, changes);
    // A proposal is a guess already, and is checked before it counts.
    return rules.length > 0
      ? { fields: { ...whole?.fields, rules }, certain: item.state !== 'accepted' }
      : undefined;
  }
  return (
    whole ?? (changes.some(({ was }) => was.on === 'column') ? undefined : carriedOver(story, item, changes))
  );
}
