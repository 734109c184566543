import { dialects } from '@cucumber/gherkin';
import { Failure } from '../contract/failure';
import type { Edit } from './edits';
import { newId } from './ids';
import type { Item, Stamp } from './item';
import { itemsOf, type Scenario, type Story } from './story';

/** The fields of an item that a person just wrote. */
export function writtenBy(stamp: Stamp): Item {
  return { id: newId(), state: 'accepted', origin: { kind: 'answered', ...stamp } };
}

export function findItem<T extends Item>(items: readonly T[], id: string, noun = 'item'): T {
  const item = items.find((candidate) => candidate.id === id);
  if (!item) throw new Failure('not-found', `This story has no ${noun} with the id ${id}.`);
  return item;
}

// Changed words are the editor's own: they no longer quote the draft or a persona.
function takeOver(item: Item, stamp: Stamp): void {
  item.state = 'accepted';
  item.origin = { kind: 'answered', ...stamp };
  delete item.decided;
}

function accept(story: Story, id: string, stamp: Stamp): void {
  const item = findItem(itemsOf(story), id);
  if (item.state === 'accepted') return;
  item.state = 'accepted';
  item.decided = stamp;
  if ('part' in item) {
    for (const other of story.clause) {
      if (other !== item && other.part === item.part && other.state === 'accepted') other.state = 'rejected';
    }
  }
  if ('gherkin' in item) {
    acceptClaimOf(story, item, stamp);
    settleRevision(story, item.id, stamp);
  }
}

// A scenario is exported under its claim, so taking one takes the other.
function acceptClaimOf(story: Story, scenario: Scenario, stamp: Stamp): void {
  const claim = story.claims.find(({ id }) => id === scenario.claim);
  if (scenario.state === 'accepted' && claim?.state === 'proposed') accept(story, claim.id, stamp);
}

// The two texts swap places: the id, which locks refer to, stays, and the old words are kept as rejected.
function settleRevision(story: Story, id: string, stamp: Stamp): void {
  const revision = findItem(story.scenarios, id);
  const target = story.scenarios.find((scenario) => scenario.id === revision.revises);
  if (!target) return;
  [target.gherkin, revision.gherkin] = [revision.gherkin, target.gherkin];
  [target.origin, revision.origin] = [revision.origin, target.origin];
  Object.assign(target, { state: 'accepted', decided: stamp, doingNothing: undefined });
  acceptClaimOf(story, target, stamp);
  Object.assign(revision, { state: 'rejected', decided: { ...stamp, why: 'Replaced by other wording' } });
}

function editScenario(story: Story, edit: Extract<Edit, { type: 'scenario' }>, stamp: Stamp): void {
  const scenario = findItem(story.scenarios, edit.item, 'scenario');
  if (edit.claim !== undefined)
    scenario.claim = edit.claim ? findItem(story.claims, edit.claim, 'claim').id : undefined;
  acceptClaimOf(story, scenario, stamp);
  if (edit.failsAt !== undefined) scenario.failsAt = edit.failsAt || undefined;
  if (edit.gherkin === undefined || edit.gherkin === scenario.gherkin) return;
  scenario.gherkin = edit.gherkin;
  scenario.doingNothing = undefined;
  scenario.origin = { kind: 'answered', ...stamp };
  accept(story, scenario.id, stamp);
}

function editDetails(story: Story, { type, ...details }: Extract<Edit, { type: 'details' }>): void {
  if (details.language !== undefined && !Object.hasOwn(dialects, details.language)) {
    throw new Failure('invalid-input', `Gherkin has no language “${details.language}”.`);
  }
  if (details.dependsOn?.includes(story.id))
    throw new Failure('invalid-input', 'A story cannot depend on itself.');
  Object.assign(
    story,
    Object.fromEntries(Object.entries(details).filter(([, value]) => value !== undefined)),
  );
}

/** Changes `story` in place. */
export function applyEdit(story: Story, edit: Edit, stamp: Stamp): void {
  switch (edit.type) {
    case 'draft':
      if (story.draft !== edit.base && story.draft !== edit.text) {
        throw new Failure('changed-meanwhile', 'Somebody else changed this draft while you were writing.');
      }
      story.draft = edit.text;
      break;
    case 'details':
      editDetails(story, edit);
      break;
    case 'clause':
      story.clause = story.clause.filter((item) => item.part !== edit.part || item.state !== 'accepted');
      story.clause.push({ ...writtenBy(stamp), part: edit.part, text: edit.text });
      break;
    case 'add-statement':
      story[edit.list].push({ ...writtenBy(stamp), text: edit.text });
      break;
    case 'add-scenario': {
      const scenario = { ...writtenBy(stamp), gherkin: edit.gherkin };
      story.scenarios.push(scenario);
      editScenario(story, { ...edit, type: 'scenario', item: scenario.id }, stamp);
      break;
    }
    case 'add-question':
      story.questions.push({ ...writtenBy(stamp), text: edit.text, options: edit.options });
      break;
    case 'put-table': {
      const at = story.tables.findIndex((table) => table.id === edit.table.id);
      story.tables[at < 0 ? story.tables.length : at] = edit.table;
      break;
    }
    case 'reword': {
      const item = findItem(
        itemsOf(story).filter((candidate) => 'text' in candidate),
        edit.item,
        'claim, note or question',
      );
      accept(story, item.id, stamp);
      if (item.text !== edit.text) takeOver(Object.assign(item, { text: edit.text }), stamp);
      break;
    }
    case 'scenario':
      editScenario(story, edit, stamp);
      break;
    case 'accept':
      for (const id of edit.items) accept(story, id, stamp);
      break;
    case 'reject':
      for (const id of edit.items) {
        Object.assign(findItem(itemsOf(story), id), {
          state: 'rejected',
          decided: { ...stamp, why: edit.why },
        });
      }
      break;
    case 'resolve':
      Object.assign(findItem(story.questions, edit.item, 'question'), {
        state: 'accepted',
        resolution: { kind: edit.kind, text: edit.text, ...stamp, why: edit.why },
      });
      break;
    case 'reopen':
      findItem(story.questions, edit.item, 'question').resolution = undefined;
      break;
    case 'dismiss':
    case 'undismiss':
      story.dismissed = story.dismissed.filter(({ finding }) => finding !== edit.finding);
      if (edit.type === 'dismiss')
        story.dismissed.push({ finding: edit.finding, reason: edit.reason, ...stamp });
      break;
  }
}
