import { contradictionsOf, membersByStory } from '../../shared/across/contradictions';
import { doubtScenarios } from '../../shared/across/doubt-scenarios';
import { narrowed } from '../../shared/across/narrow';
import { listingsIn, withValuesAdded } from '../../shared/across/new-values';
import {
  decidePrecedence,
  dropOpenPrecedence,
  precedenceId,
  precedencesBetween,
} from '../../shared/across/precedence';
import { isAccepted, type StoryTable } from '../../shared/across/story-table';
import type { Member, Subject } from '../../shared/across/subject';
import type { Settling } from '../../shared/api/across';
import { Failure } from '../../shared/contract/failure';
import { narrowClaim, vouchForScenarios } from '../../shared/rules/give-up-cases';
import { findItem, type Stamp } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import type { Table } from '../../shared/story/table';
import { fold } from '../../shared/tables/read-cell';
import { changeStory } from '../editing/change-story';
import { findStory, storyChange } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { Backlog } from './backlog';

interface Dispute {
  backlog: Backlog;
  subject: Subject;
  ours: Member[];
  theirs: Member[];
  other: StoryTable;
}

function findDispute(workspace: Workspace, reference: string, id: string): Dispute {
  const backlog = Backlog.glance(workspace);
  const story = findStory(workspace, reference);
  for (const subject of backlog.sharedSubjects(story)) {
    const stories = membersByStory(subject);
    const isMeant = (_: Member, { source }: Member): boolean =>
      precedenceId(story, source.story.id, subject.key, backlog.names) === id;
    const [found] = contradictionsOf(subject, story.id, backlog.names, isMeant).contradictions;
    const theirs = found && stories.get(found.parties[1].story);
    if (theirs?.[0])
      return { backlog, subject, ours: stories.get(story.id) ?? [], theirs, other: theirs[0].source };
  }
  throw new Failure(
    'not-found',
    `This story has no open contradiction with the id ${id}. It may be settled already.`,
  );
}

function putTable(story: Story, table: Table): void {
  story.tables[story.tables.indexOf(findItem(story.tables, table.id, 'table'))] = table;
}

function narrow(
  story: Story,
  { subject, backlog }: Dispute,
  ours: Member[],
  theirs: Member[],
  stamp: Stamp,
): void {
  const against = theirs.some(({ source }) => isAccepted(source))
    ? theirs.filter(({ source }) => isAccepted(source))
    : theirs;
  const changed = ours
    .filter(({ source }) => source.story.tables.includes(source.table))
    .flatMap((member) => {
      const result = narrowed(subject, member, against, backlog.names, stamp);
      return result.table === member.source.table ? [] : result;
    });
  if (changed.length === 0)
    throw new Failure(
      'already-settled',
      `An amendment of “${ours[0]?.source.title}” settles this already. Approve it there.`,
    );
  const said = new Map(story.claims.map(({ id, text }) => [id, text]));
  for (const { table, losses } of changed) {
    doubtScenarios(story, findItem(story.tables, table.id, 'table'), table);
    putTable(story, table);
    for (const loss of losses) narrowClaim(story, table, loss, stamp);
    if (table.ofClaims) vouchForScenarios(story, table, said);
  }
}

/** Settles it in one story, as one step to undo: this one, or for `amend` the other, whose approval stands until it is renewed. */
export async function settleContradiction(
  workspace: Workspace,
  {
    story: reference,
    contradiction: id,
    how,
    why,
  }: { story: string; contradiction: string; how: Settling; why?: string },
  stamp: Stamp,
): Promise<void> {
  await Backlog.read(workspace);
  const changed = how === 'amend' ? findDispute(workspace, reference, id).other.story.id : reference;
  await changeStory(workspace, changed, stamp, (story, alongside) => {
    const dispute = findDispute(workspace, reference, id);
    const { backlog, subject, ours, theirs, other } = dispute;
    if (how === 'narrow' || how === 'amend') {
      const [giving, staying] = how === 'narrow' ? [ours, theirs] : [theirs, ours];
      narrow(story, dispute, giving, staying, stamp);
      const stays = structuredClone(findStory(workspace, how === 'narrow' ? other.story.id : reference));
      dropOpenPrecedence(story, stays.id, subject.key, backlog.names, stamp);
      if (dropOpenPrecedence(stays, story.id, subject.key, backlog.names, stamp))
        alongside.push(...storyChange(workspace, stays));
      return;
    }
    const wins = how === 'prevail';
    const opposed = precedencesBetween(story, other.story, subject.key, backlog.names).find(
      (one) => one.story !== story.id && (one.winner === story.id) !== wins,
    );
    if (opposed)
      throw new Failure(
        'invalid-input',
        `In “${other.title}”, ${opposed.by} decided the opposite. Change that decision there.`,
      );
    decidePrecedence(story, other, { subject, names: backlog.names, wins, why: why?.trim() }, stamp);
  });
}

export function addValues(story: Story, id: string, condition: string, values: string[]): void {
  const table = findItem(story.tables, id, 'table');
  const source: StoryTable = { story, title: story.title, table, standing: 'accepted' };
  const listing = listingsIn(source).find(({ axis }) => axis.condition.name === condition);
  if (!listing) throw new Failure('not-found', `“${table.name}” has no list of values named “${condition}”.`);
  const added = new Map(
    values.flatMap((value) => (listing.known.has(fold(value)) ? [] : [[fold(value), value]])),
  );
  if (added.size > 0) putTable(story, withValuesAdded(listing, [...added.values()]));
}
