import path from 'node:path';
import { describeFailure, Failure, failureOf } from '../../shared/contract/failure';
import { BUDGET, FILE_LIMITS } from '../../shared/sources/limits';
import type { Picture, Source, StorySources } from '../../shared/sources/source';
import { titleOf } from '../../shared/story/clause';
import type { Attachment } from '../../shared/story/source';
import type { Story } from '../../shared/story/story';
import { withUnixLineEndings } from '../../shared/text/decode-text';
import { plural } from '../../shared/text/plural';
import { sha256 } from '../files/sha256';
import { readStories, storyFile } from '../story/story-store';
import { workspaceCache } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';
import { READABLE, readAuthorities, type Rank } from './authorities';
import { closestOf, shareOut, type WholeSource } from './choose-excerpts';
import { documentText } from './formats/document-text';
import { CONVERTED, digestOfDocument, PICTURE } from './formats/kinds';
import { readPicture } from './formats/picture';
import { lockedScenarios } from './locked-scenarios';
import { namedFiles } from './named-documents';
import { isAttached, SHARED } from './own-files';
import { fitting, ranked, subjectOf } from './rank';
import { WITHHELD } from './secrets';
import { sendable, TrackedFiles } from './tracked-files';

const converted = workspaceCache<Promise<string>>();

function textOf(workspace: Workspace, file: string, bytes: Buffer): Promise<string> {
  return converted(workspace, file, sha256(bytes), () => documentText(bytes, file));
}

function attachedBytes(workspace: Workspace, story: Story, file: string): Buffer {
  if (!isAttached(workspace, story.id, file) && !isAttached(workspace, SHARED, file))
    throw new Failure('withheld', 'It is not in this story’s folder of attachments.', { file });
  const bytes = workspace.readBytes(file);
  if (!bytes) throw new Failure('not-found', 'The file is missing. Attach it again, or remove it.', { file });
  return bytes;
}

async function readAttachment(
  workspace: Workspace,
  story: Story,
  { file, name, text, digest }: Attachment,
): Promise<WholeSource | Picture> {
  const bytes = attachedBytes(workspace, story, file);
  if (PICTURE.test(file)) return readPicture(bytes, file);
  if (digest && digest !== digestOfDocument(bytes, file))
    throw new Failure('changed', 'It has changed since its text was taken out. Attach it again.', { file });
  const read = text ?? file;
  const content = text ? attachedBytes(workspace, story, text) : bytes;
  return { kind: 'attachment', file: read, name, text: await textOf(workspace, read, content) };
}

async function readNamed(
  workspace: Workspace,
  tracked: TrackedFiles,
  file: string,
): Promise<WholeSource | Picture> {
  const bytes = tracked.bytes(file);
  if (PICTURE.test(file)) return readPicture(bytes, file);
  if (!READABLE.test(file) && !CONVERTED.test(file) && !file.endsWith('.feature'))
    throw new Failure('withheld', 'It is not a document. Only the Technician reads code, with your consent.');
  return { kind: 'document', file, named: true, text: sendable(file, await textOf(workspace, file, bytes)) };
}

function otherDecisions(workspace: Workspace, story: Story, ranks: Rank[], notes: string[]): Source[] {
  const all = ranks
    .flatMap(({ passages, texts }) => passages.filter(({ file }) => !texts.has(file)))
    .filter(({ file }) => file !== storyFile(workspace, story.id));
  const related = ranked(all, ({ heading, text }) => `${heading}\n${text}`, subjectOf(story));
  const kept = fitting(related, ({ heading = '', text }) => heading.length + text.length, BUDGET.decisions);
  if (kept.length < related.length)
    notes.push(`No room was left for ${plural(related.length - kept.length, 'less related decision')}.`);
  return [...new Set(kept.map(({ file }) => file))].map((file) => ({
    kind: 'decision',
    file,
    name: readStories(workspace, [path.posix.basename(file, '.yaml')]).stories.map(titleOf)[0],
    excerpts: kept
      .filter((decision) => decision.file === file)
      .map(({ line, text, heading }) => ({ line, text, heading, story: path.posix.basename(file, '.yaml') })),
  }));
}

/** All that the personas read about a story besides the story itself, with notes on what they do not get. */
export async function sourcesOf(workspace: Workspace, story: Story): Promise<StorySources> {
  const notes: string[] = [];
  const pictures: Picture[] = [];
  const gather = async (file: string, reading: Promise<WholeSource | Picture>): Promise<WholeSource[]> => {
    try {
      const read = await reading;
      if ('text' in read) return [read];
      if (pictures.length < FILE_LIMITS.pictures) pictures.push(read);
      else notes.push(`${file} is not sent: the limit is ${FILE_LIMITS.pictures} pictures.`);
    } catch (error) {
      notes.push(`${file} is not read. ${failureOf(error).message}`);
    }
    return [];
  };

  const attached: WholeSource[] = [];
  for (const attachment of story.attachments ?? [])
    attached.push(...(await gather(attachment.name, readAttachment(workspace, story, attachment))));

  const [ranks, tracked] = await Promise.all([readAuthorities(workspace), TrackedFiles.of(workspace)]);
  notes.push(...ranks.flatMap(({ unreadable }) => unreadable.map(describeFailure)));
  const names = await namedFiles(workspace, `${story.title}\n${story.draft}`, tracked, notes);
  const authorities = ranks.flatMap(({ texts }) =>
    [...texts].map(([file, text]): WholeSource => {
      return { kind: 'authority', file, named: names.includes(file), text: withUnixLineEndings(text) };
    }),
  );
  const named = authorities.filter((source) => source.named);
  for (const file of names.filter((name) => !authorities.some((source) => source.file === name)))
    named.push(...(await gather(file, readNamed(workspace, tracked, file))));

  const subject = subjectOf(story);
  const unnamed = authorities.filter((source) => !source.named);
  const closest = closestOf(unnamed, subject, BUDGET.authorities);
  if (closest.length < unnamed.length)
    notes.push(
      `Nothing is sent of ${plural(unnamed.length - closest.length, 'less related authority', 'less related authorities')}.`,
    );
  const documents = [
    ...shareOut(named, subject, BUDGET.named),
    ...closest,
    ...shareOut(attached, subject, BUDGET.attachments),
  ];
  for (const { file, name = file, kind, named, cut, excerpts } of documents) {
    // Of an authority that nobody named, only the closest passages are expected.
    if (cut && (named || kind !== 'authority'))
      notes.push(`Only the passages of ${name} that are closest to this story are sent.`);
    if (excerpts.some(({ text }) => text.includes(WITHHELD)))
      notes.push(`Lines of ${name} that look like secrets are withheld.`);
  }

  const inRank = [...otherDecisions(workspace, story, ranks, notes), ...documents];
  const rankOf = ({ file }: Source): number =>
    ranks.findIndex(({ passages }) => passages.some((passage) => passage.file === file)) + 1 ||
    ranks.length + 1;
  const order = new Map(inRank.map((source) => [source, rankOf(source)]));
  inRank.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
  const sources = [...inRank, ...(await lockedScenarios(workspace, story, notes))];
  return { sources, pictures, notes: [...new Set(notes)] };
}
