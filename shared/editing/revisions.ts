import { isSameRule, repoint } from '../basis/repoint';
import { decisionsOf } from '../story/decisions';
import { REPLACED, type Ground, type Item, type Stamp } from '../story/item';
import { STATEMENT_LISTS } from '../story/item-kinds';
import type { Scenario, Statement, Story, StoryItem } from '../story/story';
import type { Table } from '../story/table';

export function addGround(item: Item, ground: Ground): void {
  const isSame = ({ on, id, text }: Ground): boolean =>
    on === ground.on && (id === undefined ? text === ground.text : id === ground.id);
  item.basis = [...(item.basis ?? []).filter((other) => !isSame(other)), ground];
}

// The two swap words: the id, which locks refer to, stays, and the old words are kept as rejected.
function swap<T extends Item>(target: T, revision: T, fields: (keyof T)[], stamp: Stamp): void {
  for (const field of fields.concat('origin'))
    [target[field], revision[field]] = [revision[field], target[field]];
  for (const ground of revision.basis ?? [])
    if (ground.on !== 'scenario' && ground.on !== 'claim') addGround(target, ground);
  Object.assign(target, { state: 'accepted', decided: stamp });
  Object.assign(revision, { state: 'rejected', decided: { ...stamp, why: REPLACED } });
}

function reviseScenario(target: Scenario, revision: Scenario, stamp: Stamp): void {
  // Only a persona's rewording chooses a claim. Any other carries the one that its scenario had at the time.
  const isPersonas = revision.origin.kind === 'proposed';
  const moves = isPersonas && revision.claim !== undefined;
  const isTables = !isPersonas && revision.basis?.some(({ on }) => on === 'column');
  swap(target, revision, moves ? ['gherkin', 'claim'] : ['gherkin'], stamp);
  target.doingNothing = undefined;
  target.covers = revision.covers ?? target.covers;
  if (target.covers) target.covers = { ...target.covers, written: isTables || undefined };
}

function reviseStatement(story: Story, target: Statement, revision: Statement, stamp: Stamp): void {
  const isSame = isSameRule(target, revision);
  swap(target, revision, ['text'], stamp);
  repoint(story, target.id, target, isSame);
  repoint(story, revision.id, target, true);
}

function retire(story: Story, target: Statement, proposal: Statement, stamp: Stamp): void {
  const why = proposal.origin.kind === 'proposed' ? proposal.origin.why : undefined;
  Object.assign(target, { state: 'rejected', decided: { ...stamp, why } });
  Object.assign(proposal, { state: 'rejected', decided: { ...stamp, why: 'Retired, as proposed' } });
  // An answer outlives the claim that raised the question.
  for (const question of decisionsOf(story))
    question.basis = question.basis?.filter(({ id }) => id !== target.id);
}

const TABLE_FIELDS: (keyof Table)[] = ['name', 'hitPolicy', 'conditions', 'outcomes', 'rules', 'action'];

/** Carries out an accepted proposal to reword or retire another item. Returns the item that stands in the story for it. */
export function settleRevision(story: Story, item: StoryItem, stamp: Stamp): StoryItem {
  const among = <T extends Item>(items: T[]): T | undefined =>
    items.find(({ id }) => id === (item.revises ?? item.retires));
  const [scenario, table] = [among(story.scenarios), among(story.tables)];
  const statement = among([...STATEMENT_LISTS, 'context' as const].flatMap((list) => story[list]));
  if (scenario && 'gherkin' in item) reviseScenario(scenario, item, stamp);
  else if (table && 'rules' in item) swap(table, item, TABLE_FIELDS, stamp);
  else if (statement && 'text' in item)
    (item.retires ? retire : reviseStatement)(story, statement, item, stamp);
  else if (item.retires) item.state = 'rejected';
  else item.revises = undefined;
  return scenario ?? table ?? statement ?? item;
}
