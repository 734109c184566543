import { decisionGround, groundsEchoedBy } from '../basis/grounds';
import { keepItem, rejectItem, updateItem } from '../basis/stale';
import { Failure } from '../contract/failure';
import { LANGUAGES } from '../gherkin/keywords';
import { setBackground } from '../story/backgrounds';
import { proposedClaim } from '../story/by-claim';
import { featureFolder } from '../story/folder';
import { accepted, findItem, notRejected, writtenBy, type Item, type Stamp } from '../story/item';
import { recommendedOption } from '../story/question';
import {
  bringForward,
  confirmCited,
  overrideAnswer,
  reopenQuestion,
  resolveQuestion,
} from '../story/resolve-question';
import { itemsOf, type Scenario, type Statement, type Story } from '../story/story';
import { ITEM_LISTS } from '../story/item-kinds';
import { addComment, removeComment } from './comments';
import type { Edit } from './edits';
import { refile, usePassage } from './filing';
import { fileScenario, moveItem, refuseProposedClaim } from './move';
import { setOptions } from './options';
import { addGround, settleRevision } from './revisions';

// Changed words are the editor's own: they no longer quote the draft or a persona.
function takeOver(item: Item, stamp: Stamp): void {
  item.state = 'accepted';
  item.origin = { kind: 'answered', ...stamp };
  delete item.decided;
}

function takeTitle(story: Story, title: Statement): void {
  story.title = title.text;
  for (const other of accepted(story.titles)) if (other !== title) other.state = 'rejected';
}

/** A person stands behind the item, whatever its source says now. */
function dropSources(item: Item): void {
  const basis = item.basis?.filter(({ on }) => on !== 'source');
  if (basis?.length !== item.basis?.length) item.basis = basis?.length ? basis : undefined;
}

function accept(story: Story, id: string, stamp: Stamp, items = itemsOf(story)): void {
  const item = findItem(items, id);
  if (item.state === 'accepted') return;
  const suggestion = 'options' in item && item.suggested && !item.resolution && recommendedOption(item);
  if (suggestion) resolveQuestion(item, { kind: 'answered', text: suggestion.text, ...stamp });
  // Whoever brings an item back wants it as things stand now.
  if (item.state === 'rejected') keepItem(story, item, stamp);
  item.state = 'accepted';
  item.decided = stamp;
  if ('background' in item) setBackground(story, item.background, item.claim);
  if ('part' in item) {
    for (const other of story.clause) {
      if (other !== item && other.part === item.part && other.state === 'accepted') other.state = 'rejected';
    }
  }
  if ('text' in item && story.titles.includes(item)) takeTitle(story, item);
  if ('gherkin' in item) acceptClaimOf(story, item, stamp);
  const standing = (item.revises ?? item.retires) ? settleRevision(story, item, stamp) : item;
  if ('gherkin' in standing) acceptClaimOf(story, standing, stamp);
}

function acceptClaimOf(story: Story, scenario: Scenario, stamp: Stamp): void {
  const claim = proposedClaim(story, scenario.claim);
  if (scenario.state === 'accepted' && claim) accept(story, claim.id, stamp, [claim]);
}

/** What a person's own words rest on: the decision that they name, or else what they evidently repeat. */
function basisOf(story: Story, text: string, decision?: string): Pick<Item, 'basis'> {
  const basis = decision
    ? [decisionGround(findItem(story.questions, decision, 'question'))]
    : groundsEchoedBy(story, text);
  return basis.length > 0 ? { basis } : {};
}

function editScenario(story: Story, edit: Extract<Edit, { type: 'scenario' }>, stamp: Stamp): void {
  const scenario = findItem(story.scenarios, edit.item, 'scenario');
  const isReworded = edit.gherkin !== undefined && edit.gherkin !== scenario.gherkin;
  if (edit.gherkin !== undefined) scenario.gherkin = edit.gherkin;
  if (edit.claim !== undefined && (edit.claim ?? undefined) !== scenario.claim)
    fileScenario(story, scenario, edit.claim ? findItem(story.claims, edit.claim, 'claim') : undefined);
  if (edit.decision) {
    addGround(scenario, decisionGround(findItem(story.questions, edit.decision, 'question')));
    if (scenario.state === 'accepted') scenario.decided = stamp;
  }
  acceptClaimOf(story, scenario, stamp);
  if (edit.failsAt !== undefined) scenario.failsAt = edit.failsAt || undefined;
  if (!isReworded) return;
  if (scenario.covers) scenario.covers.written = undefined;
  scenario.doingNothing = undefined;
  scenario.origin = { kind: 'answered', ...stamp };
  accept(story, scenario.id, stamp);
}

function editDetails(story: Story, { type, ...details }: Extract<Edit, { type: 'details' }>): void {
  if (details.language !== undefined && !LANGUAGES.has(details.language)) {
    throw new Failure('invalid-input', `Gherkin has no language “${details.language}”.`);
  }
  if (details.dependsOn?.includes(story.id))
    throw new Failure('invalid-input', 'A story cannot depend on itself.');
  Object.assign(
    story,
    Object.fromEntries(Object.entries(details).filter(([, value]) => value !== undefined)),
  );
  if (details.kind === null) story.kind = undefined;
  if (details.folder !== undefined) story.folder = featureFolder(details.folder) || undefined;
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
      story[edit.list].push({
        ...writtenBy(stamp),
        ...basisOf(story, edit.text, edit.decision),
        text: edit.text,
      });
      break;
    case 'add-scenario': {
      const scenario = {
        ...writtenBy(stamp),
        ...basisOf(story, edit.gherkin, edit.decision),
        gherkin: edit.gherkin,
      };
      story.scenarios.push(scenario);
      editScenario(story, { ...edit, type: 'scenario', item: scenario.id, decision: undefined }, stamp);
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
      const isReworded = item.text !== edit.text;
      // First, so that a proposed rewording or title goes into its place with the editor's words.
      if (isReworded) {
        if (item.retires) Object.assign(item, { revises: item.retires, retires: undefined });
        Object.assign(item, { text: edit.text, origin: { kind: 'answered', ...stamp } });
        dropSources(item);
      }
      if ('options' in item) bringForward(item);
      accept(story, item.id, stamp);
      if (isReworded && item.state === 'accepted') takeOver(item, stamp);
      break;
    }
    case 'scenario':
      refuseProposedClaim(story, edit.item, edit.claim);
      editScenario(story, edit, stamp);
      break;
    case 'move':
      moveItem(story, edit);
      break;
    case 'options': {
      const question = findItem(notRejected(story.questions), edit.item, 'question');
      if (!setOptions(question, edit.options)) break;
      // It is still the question of whoever asked it, but a person now stands behind it.
      Object.assign(question, { state: 'accepted', follows: undefined });
      if (!question.resolution) question.decided = stamp;
      break;
    }
    case 'comment':
      addComment(story, edit.item, edit.text, stamp);
      break;
    case 'remove-comment':
      removeComment(story, edit.comment);
      break;
    case 'background':
      setBackground(
        story,
        edit.text ?? undefined,
        edit.claim ? findItem(story.claims, edit.claim, 'claim').id : undefined,
      );
      break;
    case 'use-passage':
      usePassage(story, edit.text, edit.as, stamp);
      break;
    case 'refile':
      refile(story, edit.item, edit.as, stamp);
      break;
    case 'accept': {
      const items = itemsOf(story);
      const chosen = edit.items.map((id) => findItem(items, id));
      for (const item of chosen.filter(({ state }) => state === 'accepted')) {
        keepItem(story, item, stamp);
        dropSources(item);
        if ('options' in item) confirmCited(item, stamp);
      }
      // A rewording that came in with its example is settled, and accepting it again would bring the old words back.
      const states = chosen.map(({ state }) => state);
      for (const [at, item] of chosen.entries())
        if (item.state === states[at]) accept(story, item.id, stamp, [item]);
      break;
    }
    case 'update':
      for (const id of edit.items) {
        const item = findItem(itemsOf(story), id);
        const list = ITEM_LISTS.find((name) => story[name].some((other) => other === item));
        if (list && item.state === 'accepted') updateItem(story, list, item, stamp);
      }
      break;
    case 'reject':
      for (const id of edit.items) {
        const item = findItem(itemsOf(story), id);
        // Without the passage that settled it, the question is open again.
        if ('options' in item && item.resolution?.source) reopenQuestion(story, item);
        else rejectItem(story, item, stamp, edit.why);
      }
      break;
    case 'resolve': {
      const { kind, text, why } = edit;
      const question = findItem(story.questions, edit.item, 'question');
      resolveQuestion(question, { kind, text, ...stamp, why });
      dropSources(question);
      overrideAnswer(story, question);
      break;
    }
    case 'bring-forward':
      for (const id of edit.items) bringForward(findItem(story.questions, id, 'question'));
      break;
    case 'reopen':
      reopenQuestion(story, findItem(story.questions, edit.item, 'question'));
      break;
    case 'dismiss':
    case 'undismiss':
      story.dismissed = story.dismissed.filter(({ finding }) => finding !== edit.finding);
      if (edit.type === 'dismiss')
        story.dismissed.push({ finding: edit.finding, reason: edit.reason, ...stamp });
      break;
  }
}
