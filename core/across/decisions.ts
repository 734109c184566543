import {
  contradictionsFrom,
  contradictionsOf,
  membersByStory,
  type Found,
} from '../../shared/across/contradictions';
import { nameKey } from '../../shared/across/names';
import { overruledScenarios } from '../../shared/across/overruled';
import { subjectName, type Subject } from '../../shared/across/subject';
import { decisionView, type Decisions, type DecisionView, type StoryAcross } from '../../shared/across/views';
import { Failure } from '../../shared/contract/failure';
import type { Story } from '../../shared/story/story';
import { inSlices } from '../story/in-slices';
import type { Backlog } from './backlog';
import { findNewValues } from './new-values';

/** By the name of an outcome, by a key, or by the name of a table whose heading is a general one. */
export function findSubject(backlog: Backlog, reference: string): Subject {
  const { claimants, names } = backlog;
  const exact = backlog.subject(reference) ?? backlog.subject(names.keyOf(reference));
  if (exact) return exact;
  const all = [...claimants].flatMap(([key, [first]]) =>
    first ? { key, name: subjectName(first, names) } : [],
  );
  const [match, second] = all.filter(({ name }) => nameKey(name) === nameKey(reference));
  if (match && second)
    throw new Failure(
      'ambiguous',
      `Several tables are named “${reference}”. Name one by its key, such as ${match.key} or ${second.key}.`,
    );
  const subject = match && backlog.subject(match.key);
  if (subject) return subject;
  const known = all.slice(0, 20).map(({ name }) => `“${name}”`);
  throw new Failure(
    'not-found',
    `No table decides “${reference}”. ${known.length > 0 ? `There are: ${known.join(', ')}${all.length > known.length ? ' and more' : ''}.` : 'No story has a table yet.'}`,
  );
}

const compared = new WeakMap<Subject, Found[]>();

async function compareAll(subject: Subject, { names }: Backlog, signal: AbortSignal): Promise<Found[]> {
  let found = compared.get(subject);
  if (found) return found;
  found = [];
  for await (const story of inSlices(membersByStory(subject).keys(), signal))
    found.push(contradictionsFrom(subject, story, names));
  compared.set(subject, found);
  return found;
}

export async function listDecisions(
  backlog: Backlog,
  { decision, withTables = decision !== undefined }: { decision?: string; withTables?: boolean },
  signal: AbortSignal,
): Promise<Decisions> {
  const keys = decision === undefined ? [...backlog.claimants.keys()] : [findSubject(backlog, decision).key];
  const decisions: DecisionView[] = [];
  for await (const key of inSlices(keys, signal)) {
    const subject = backlog.subject(key);
    if (subject)
      decisions.push(
        decisionView(subject, backlog.names, await compareAll(subject, backlog, signal), withTables),
      );
  }
  decisions.sort((a, b) => b.contradictions.length - a.contradictions.length || a.name.localeCompare(b.name));
  const tables = new Set(
    decisions.flatMap((one) => one.tables.map(({ story, table }) => `${story} ${table}`)),
  );
  const newValues = (await findNewValues(backlog, signal)).filter(({ table: { story, table } }) =>
    tables.has(`${story} ${table}`),
  );
  return { decisions, newValues, unreadable: backlog.unreadable };
}

export async function storyAcross(backlog: Backlog, story: Story, signal: AbortSignal): Promise<StoryAcross> {
  const subjects = backlog.sharedSubjects(story);
  const found = subjects.map((subject) => contradictionsOf(subject, story.id, backlog.names));
  return {
    contradictions: found.flatMap(({ contradictions }) => contradictions),
    leftOut: [...new Set(found.flatMap(({ leftOut }) => leftOut))],
    shared: subjects.map((subject) => ({
      key: subject.key,
      name: subject.name,
      stories: membersByStory(subject).size - 1,
    })),
    newValues: await findNewValues(backlog, signal, story.id),
    overruled: subjects
      .flatMap((subject) => overruledScenarios(subject, backlog.names))
      .filter((one) => one.story === story.id || one.winner === story.id),
  };
}
