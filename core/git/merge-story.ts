import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual as same } from 'node:util';
import type { Story } from '../../shared/story/story';
import { decodeText } from '../../shared/text/decode-text';
import { storyThreads } from '../briefs/thread';
import { parseStory, printStory } from '../story/story-file';
import { storyFile } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { runGit } from './git';

type Fields = Record<string, unknown>;

const CLASH = Symbol('clash');

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isItems = (value: unknown): value is Fields[] =>
  Array.isArray(value) && value.every((item) => isFields(item) && 'id' in item);
const byId = (items: Fields[]): Fields => Object.fromEntries(items.map((item) => [`#${item.id}`, item]));

/** Merges item by item. `isRecorded` tells a value whose loss loses nothing, because a brief's answers keep it. */
function mergeValue(
  base: unknown,
  ours: unknown,
  theirs: unknown,
  isRecorded: (value: Fields) => boolean,
): unknown {
  if (same(ours, theirs) || same(base, theirs)) return ours;
  if (same(base, ours)) return theirs;
  if (isItems(ours) && isItems(theirs)) {
    const merged = mergeValue(byId(isItems(base) ? base : []), byId(ours), byId(theirs), isRecorded);
    return isFields(merged) ? Object.values(merged) : CLASH;
  }
  if (!isFields(ours) || !isFields(theirs)) return CLASH;
  if (isRecorded(ours) && isRecorded(theirs)) return ours;
  // Rules fit only the conditions that they were written for, and under some hit policies their order decides.
  const shapeOf = ({ conditions, outcomes, hitPolicy }: Fields): unknown[] => [
    conditions,
    outcomes,
    hitPolicy,
  ];
  if (!same(shapeOf(ours), shapeOf(theirs)) || /first|order/.test(String(ours.hitPolicy))) return CLASH;
  const before = isFields(base) ? base : {};
  const entries = Object.keys({ ...ours, ...theirs }).map((key) => [
    key,
    mergeValue(before[key], ours[key], theirs[key], isRecorded),
  ]);
  return entries.some(([, value]) => value === CLASH)
    ? CLASH
    : Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

async function mergedText(workspace: Workspace, file: string): Promise<string | undefined> {
  const id = path.posix.basename(file, '.yaml');
  if (file !== storyFile(workspace, id)) return undefined;
  const sides: Story[] = [];
  for (const stage of [1, 2, 3]) {
    const { status, stdout } = await runGit(workspace.root, ['cat-file', 'blob', `:${stage}:./${file}`]);
    if (status !== 0) return undefined;
    sides.push(parseStory(decodeText(stdout).text, file));
  }
  const answers = storyThreads(workspace, id).threads.flatMap(({ records }) => records);
  const isRecorded = (value: Fields): boolean => {
    const stamp = 'when' in value && isFields(value.origin) ? value.origin : value;
    return answers.some(({ by, at }) => by === stamp.by && at === stamp.at);
  };
  const merged = mergeValue(sides[0], sides[1], sides[2], isRecorded);
  return merged === CLASH ? undefined : printStory(parseStory(printStory(merged as Story), file));
}

/**
 * Settles a merge's conflicts where two people only changed different items of a story, or answered the same brief.
 * Returns false, having written nothing, if any of the files has a real conflict.
 */
export async function mergeStories(workspace: Workspace, files: string[]): Promise<boolean> {
  const merged = new Map<string, string>();
  for (const file of files) {
    const text = await mergedText(workspace, file).catch(() => undefined);
    if (text === undefined) return false;
    merged.set(file, text);
  }
  for (const [file, text] of merged) await writeFile(workspace.absolute(file), text);
  return (await runGit(workspace.root, ['--literal-pathspecs', 'add', '--', ...files])).status === 0;
}
