import { existsSync } from 'node:fs';
import path from 'node:path';
import { answerSchema, currentAnswers, type Answer } from '../../shared/briefs/answer';
import { BRIEF_FORMAT, type Subject } from '../../shared/briefs/brief';
import { outcomesAsText } from '../../shared/briefs/subject';
import { Failure, failureOf, type FailureData } from '../../shared/contract/failure';
import { ID_PATTERN } from '../../shared/story/ids';
import { notRejected } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { isDecided } from '../../shared/tables/outcomes';
import { parseJsonFile } from '../files/stored-file';
import { readStory } from '../story/story-store';
import { workspaceCache } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';
import { briefsFolder } from './brief-paths';
import { derivedId } from './derived-id';
import { parseBrief, type ParsedBrief } from './parse-brief';

/** A brief and its answers, as one checkout or one branch has them. */
export interface Thread extends ParsedBrief {
  file: string;
  text: string;
  /** Oldest first. Each has been taken into the story beside it. */
  records: Answer[];
}

export interface Threads {
  threads: Thread[];
  unreadable: FailureData[];
}

export const byTime = (a: { at: string }, b: { at: string }): number => Date.parse(a.at) - Date.parse(b.at);

function threadOf(file: string, files: string[], read: (file: string) => string): Thread {
  const text = read(file);
  const parsed = parseBrief(text, file);
  const { story, id } = parsed.brief;
  if (!file.endsWith(`/${story}/${id}.md`)) {
    const line = text.split('\n').findIndex((row) => row.startsWith('id:')) + 1;
    const message = `By its header, this file must be ${story}/${id}.md in the briefs folder.`;
    throw new Failure('invalid-file', message, { file, line });
  }
  const records = files
    .filter((name) => name.startsWith(file.replace(/\.md$/, '.answer-')) && name.endsWith('.json'))
    .map((name) => parseJsonFile(read(name), answerSchema, name, BRIEF_FORMAT));
  return { ...parsed, file, text, records: records.sort(byTime) };
}

function isBriefFile(file: string): boolean {
  return file.endsWith('.md') && ID_PATTERN.test(path.posix.basename(file, '.md'));
}

/** The threads among the files of one story's folder. One unreadable file does not hide the others. */
export function threadsAmong(files: string[], read: (file: string) => string): Threads {
  const found: Threads = { threads: [], unreadable: [] };
  for (const file of files.filter(isBriefFile)) {
    try {
      found.threads.push(threadOf(file, files, read));
    } catch (error) {
      found.unreadable.push({ place: { file }, ...failureOf(error) });
    }
  }
  return found;
}

const known = workspaceCache<Threads>();

/** One story's briefs in the checkout. They are parsed again only when their text has changed. */
export function storyThreads(workspace: Workspace, story: string): Threads {
  const folder = `${briefsFolder(workspace)}/${story}`;
  // Most stories have none, and this runs for every row of the backlog.
  if (!existsSync(path.join(workspace.root, folder))) return { threads: [], unreadable: [] };
  const read = (file: string): string => workspace.readText(file) ?? '';
  try {
    const files = workspace
      .list(folder)
      .flatMap((name) => (/\.(md|json)$/.test(name) ? `${folder}/${name}` : []));
    const texts = JSON.stringify(files.map((file) => [file, read(file)]));
    return known(workspace, story, texts, () => threadsAmong(files, read));
  } catch (error) {
    return { threads: [], unreadable: [{ place: { file: folder }, ...failureOf(error) }] };
  }
}

function joinThreads(parts: Threads[]): Threads {
  return {
    threads: parts.flatMap(({ threads }) => threads),
    unreadable: parts.flatMap(({ unreadable }) => unreadable),
  };
}

export function checkoutThreads(workspace: Workspace): Threads {
  const stories = workspace.list(briefsFolder(workspace)).filter((name) => ID_PATTERN.test(name));
  return joinThreads(stories.map((story) => storyThreads(workspace, story)));
}

/** Boxes that are ticked and have no record yet, as answers. Who ticked them is for git to say. */
export function newTicks({ brief, records }: Thread): Answer[] {
  const recorded = new Set(currentAnswers(records).map(({ option }) => option));
  return brief.options
    .filter(({ ticked, number }) => ticked && !recorded.has(number))
    .map(({ number, text, why }) => ({
      format: BRIEF_FORMAT,
      id: derivedId(brief.id, 'tick', number, records.length),
      kind: 'answered',
      option: number,
      text,
      by: 'somebody',
      at: brief.at,
      why,
      ticked: true,
      replaces: [],
    }));
}

export function storyIfReadable(workspace: Workspace, id: string): Story | undefined {
  try {
    return readStory(workspace, id);
  } catch {
    // The backlog reports it; its briefs can still be read.
    return undefined;
  }
}

export type Settling = Pick<Answer, 'kind' | 'text' | 'by' | 'at' | 'why'>;

export function settlingOf(story: Story, about: Subject): Settling | undefined {
  if (about.kind === 'question') {
    const question = story.questions.find(({ id }) => id === about.id);
    // One that went with a passage of the draft is still worth its answer to whoever asked.
    if (question?.state !== 'rejected' || !question.decided || question.follows) return question?.resolution;
    return { ...question.decided, kind: 'withdrawn', text: 'The question was rejected.' };
  }
  for (const table of about.kind === 'column' ? notRejected(story.tables) : []) {
    const { origin, closed, then = [] } = table.rules.find(({ id }) => id === about.id) ?? {};
    if (origin?.kind !== 'answered' || !(closed ?? isDecided({ then }))) continue;
    return { ...origin, kind: closed?.as ?? 'answered', text: closed?.reason ?? outcomesAsText(table, then) };
  }
  return undefined;
}

/** A question or a column that was settled in the story itself while its brief was out needs no second answer. */
export function answerInStory({ brief }: Thread, story: Story | undefined): Answer[] {
  const settling = story && brief.about && settlingOf(story, brief.about);
  if (!settling || (settling.kind === 'deferred' && byTime(settling, brief) < 0)) return [];
  const { kind, text, by, at, why } = settling;
  const option = kind === 'answered' ? brief.options.find((each) => each.text === text)?.number : undefined;
  return [
    { format: BRIEF_FORMAT, id: derivedId(brief.id, by, at), kind, option, text, by, at, why, replaces: [] },
  ];
}
