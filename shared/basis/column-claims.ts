import { newId } from '../story/ids';
import { isWithdrawn, notRejected, type Item, type Stamp } from '../story/item';
import type { Statement, Story, StoryItem } from '../story/story';
import type { Rule, Table } from '../story/table';
import { columnGround } from '../tables/column-ground';
import { standsAlone, withAddition } from '../tables/column-merge';
import { columnSentence } from '../tables/column-sentence';
import { isDecided } from '../tables/outcomes';
import { scenarioFor } from '../tables/table-scenarios';
import { isWorded } from '../tables/wording';
import { claimGround } from './grounds';
import { giveWayToTables } from './replaced-questions';
import { withoutColumns } from './restated-table';

/** The column is a translation of its claim. */
export const restatesClaim = ({ basis = [] }: Table, { claim }: Rule): boolean =>
  basis.some(({ on, id }) => on === 'claim' && id === claim);

/** Code wrote the claim from that column. */
export const isWrittenFrom = ({ basis = [] }: Statement, table: Table, rule: Rule): boolean =>
  basis.some((ground) => ground.on === 'column' && ground.table === table.id && ground.id === rule.id);

/** A proposed table follows its claims, also once its gaps are answered, until a person edits a translation. */
export function followsClaims(item: StoryItem): boolean {
  if (!('rules' in item) || !item.ofClaims || item.state !== 'proposed') return false;
  return !item.rules.some((rule) => rule.origin && restatesClaim(item, rule));
}

export function acceptAlong(item: Item, stamp: Stamp): void {
  if (item.state === 'proposed' && !item.revises)
    Object.assign(item, { state: 'accepted', decided: stamp, follows: undefined });
}

/** Whoever accepts a translation accepts what it translates, and the examples of their own answers in it. */
function acceptWith(story: Story, table: Table, stamp: Stamp): void {
  for (const claim of story.claims)
    if (table.rules.some((rule) => rule.claim === claim.id)) acceptAlong(claim, stamp);
  for (const scenario of isWorded(table) ? story.scenarios : []) {
    const isOwn = scenario.follows && scenario.covers?.written && scenario.covers.table === table.id;
    if (isOwn && scenario.state === 'proposed') scenario.state = 'accepted';
  }
}

function settleAddition(story: Story, addition: Table, stamp: Stamp): void {
  const table = notRejected(story.tables).find(({ id }) => id === addition.addsTo);
  if (addition.state === 'proposed' && !table)
    Object.assign(addition, {
      state: 'rejected',
      follows: undefined,
      decided: { ...stamp, why: 'Its table is gone' },
    });
  if (addition.state !== 'accepted') return;
  addition.addsTo = undefined;
  if (!table) return;
  const origin = table.origin.kind === 'proposed' ? undefined : addition.origin;
  const rules = addition.rules.map((rule) => ({ origin, ...rule }));
  Object.assign(table, withAddition(table, { ...addition, rules }), { follows: undefined });
  story.tables = story.tables.filter((other) => other !== addition);
}

/** From now on the claim stands by itself, and the column rests on it as it read. */
function turnAround(table: Table, claim: Statement, read: Statement): void {
  Object.assign(claim, { basis: undefined, follows: undefined });
  table.basis = [...(table.basis ?? []), claimGround(read)];
}

/** What a person did to the claims that were written from a table's columns, or to the table under them. */
function followAnswers(before: Story, story: Story, table: Table): void {
  for (const rule of table.rules) {
    const was = notRejected(before.claims).find(({ id }) => id === rule.claim);
    if (!was || !isWrittenFrom(was, table, rule)) continue;
    const claim = notRejected(story.claims).find(({ id }) => id === was.id);
    if (!claim) table.rules = withoutColumns(table.rules, [rule]);
    else if (claim.text !== was.text || table.state === 'rejected') turnAround(table, claim, was);
  }
}

/** Each column that a person decided is said in words too, so that it is exported as a rule of its own. */
function writeClaims(story: Story, table: Table): void {
  for (const rule of table.rules) {
    const { origin } = rule;
    if (!origin || origin.kind === 'proposed' || !isDecided(rule) || restatesClaim(table, rule)) continue;
    const own = notRejected(story.claims).find((claim) => isWrittenFrom(claim, table, rule));
    rule.claim = own?.id ?? newId();
    if (own) continue;
    const [text, basis] = [columnSentence(table, rule), [columnGround(table, rule)]];
    story.claims = [
      ...story.claims.filter((claim) => !(isWithdrawn(claim) && isWrittenFrom(claim, table, rule))),
      { id: rule.claim, state: 'accepted', origin, basis, follows: true, text },
    ];
  }
}

/** Keeps tables of claims and their claims in step, before anything follows from either. */
export function joinClaimsAndColumns(before: Story, story: Story, stamp: Stamp): void {
  const wasAccepted = new Set(before.tables.flatMap(({ id, state }) => (state === 'accepted' ? id : [])));
  for (const table of story.tables.filter(({ ofClaims }) => ofClaims)) {
    if (table.state === 'accepted' && !wasAccepted.has(table.id)) acceptWith(story, table, stamp);
    if (table.addsTo) settleAddition(story, table, stamp);
  }
  for (const table of story.tables.filter((one) => one.ofClaims && standsAlone(one))) {
    followAnswers(before, story, table);
    if (table.state !== 'rejected') writeClaims(story, table);
  }
}

/** After everything has followed: a table rests only on claims that it still restates, and files its new scenarios. */
export function tidyTablesOfClaims(before: Story, story: Story): void {
  giveWayToTables(story);
  const claims = new Map(notRejected(story.claims).map((claim) => [claim.id, claim]));
  const earlier = new Set(before.scenarios.map(({ id }) => id));
  for (const table of notRejected(story.tables).filter(({ ofClaims }) => ofClaims)) {
    table.basis = table.basis?.filter(
      ({ on, id }) => on !== 'claim' || table.rules.some(({ claim }) => claim === id),
    );
    for (const scenario of notRejected(story.scenarios)) {
      const { covers, follows, id, state } = scenario;
      if (!follows || !covers?.written || covers.table !== table.id) continue;
      if (earlier.has(id) && (!scenario.claim || claims.has(scenario.claim))) continue;
      const claim = claims.get(table.rules.find((rule) => rule.id === covers.rules[0])?.claim ?? '');
      // It rests on that claim through its column, so it needs no ground of its own there.
      scenario.claim = state === 'proposed' || claim?.state === 'accepted' ? claim?.id : undefined;
      scenario.gherkin = scenarioFor(story, scenario) ?? scenario.gherkin;
    }
  }
}
