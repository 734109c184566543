import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import { FILE_LIMITS, refuseLargeAttachment } from '../../shared/sources/limits';
import type { Stamp } from '../../shared/story/item';
import type { Attachment } from '../../shared/story/source';
import type { Story } from '../../shared/story/story';
import type { FileChange } from '../files/transaction';
import type { Workspace } from '../workspace/workspace';
import { READABLE } from './authorities';
import { documentText } from './formats/document-text';
import { CONVERTED, digestOfDocument, PICTURE } from './formats/kinds';
import { pictureType, readPicture } from './formats/picture';
import { attachmentsFolder, isAttached } from './own-files';
import { holdsPrivateKey, isSecretFile } from './secrets';

/** A file that has been read and found fit to attach. */
export interface Attachable {
  name: string;
  bytes: Buffer;
  /** What its stored file's name ends in. */
  extension: string;
  /** Its text, where that had to be taken out of it. */
  text?: string;
}

/** The slow half of attaching, which comes before the story change. It throws a `Failure` that names the file. */
export async function attachable(given: string, content: Uint8Array | string): Promise<Attachable> {
  const name =
    path.win32
      .basename(given)
      .replace(/\p{Cc}/gu, '')
      .normalize('NFC')
      .trim() || 'attachment';
  const bytes = Buffer.from(content);
  refuseLargeAttachment(name, bytes.length);
  const own = path.extname(name).toLowerCase();
  if (PICTURE.test(name) || pictureType(bytes)) {
    const { mediaType } = readPicture(bytes, name);
    return { name, bytes, extension: PICTURE.test(name) ? own : `.${mediaType.slice('image/'.length)}` };
  }
  const text = await documentText(bytes, name);
  if (isSecretFile(name) || holdsPrivateKey(text)) {
    const message = 'This looks like a file of secrets. An attachment is committed, and sent to the model.';
    throw new Failure('withheld', message, { file: name });
  }
  if (CONVERTED.test(name)) return { name, bytes, extension: own, text: `${text.trimEnd()}\n` };
  // As text, a script or a feature file is never taken for the repository's own.
  return { name, bytes, extension: READABLE.test(name) ? own : '.txt' };
}

const filesOf = ({ file, text }: Attachment): string[] => (text ? [file, text] : [file]);

/** A name that every file system takes, and that no other file of the story has. */
function freeFile(workspace: Workspace, story: Story, { name, extension }: Attachable): string {
  const bare = name.toLowerCase().endsWith(extension) ? name.slice(0, -extension.length) : name;
  const words = bare.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['file'];
  const short = [...words.join('-')].slice(0, 50).join('');
  // Windows reserves some names, and coding agents obey files with others.
  const stem = short.replace(/^(con|prn|aux|nul|com\d|lpt\d|agents|claude|gemini)$/, '$&-file');
  const folder = attachmentsFolder(workspace, story.id);
  const listed = (story.attachments ?? []).flatMap(filesOf);
  const taken = new Set([...listed, ...workspace.list(folder).map((each) => `${folder}/${each}`)]);
  for (let count = 1; ; count++) {
    const file = `${folder}/${stem}${count > 1 ? `-${count}` : ''}${extension}`;
    if (!taken.has(file) && !taken.has(`${file}.md`)) return file;
  }
}

function fileChange(workspace: Workspace, file: string, content: FileChange['content']): FileChange {
  // As bytes, or undo would bring a picture back as text.
  return { file, content, expected: workspace.readBytes(file) };
}

/** Adds files to `story`, inside a story change, and gives what to save alongside. A known name gets the new content. */
export function addAttachments(
  workspace: Workspace,
  story: Story,
  files: Attachable[],
  stamp: Stamp & Pick<Attachment, 'imported'>,
): FileChange[] {
  return files.flatMap((each) => {
    const { name, bytes, text } = each;
    if (files.some((other) => other.name === name && !other.bytes.equals(bytes)))
      throw new Failure('invalid-input', 'Two different files have this name. Rename one.', { file: name });
    const all = story.attachments ?? [];
    const known = all.find((other) => other.name === name);
    const isReusable = known && isAttached(workspace, story.id, known.file);
    const file = isReusable ? known.file : freeFile(workspace, story, each);
    const taken = text === undefined ? {} : { text: `${file}.md`, digest: digestOfDocument(bytes, name) };
    const isSame = isReusable && known.digest === taken.digest && workspace.readBytes(file)?.equals(bytes);
    const attachment: Attachment = isSame ? known : { file, name, ...taken, ...stamp };
    story.attachments = known
      ? all.map((other) => (other === known ? attachment : other))
      : [...all, attachment];

    const tooMany = (limit: string): Failure =>
      new Failure('too-large', `A story can have at most ${limit}. Remove one first.`, { file: name });
    if (!known && story.attachments.length > FILE_LIMITS.attachments)
      throw tooMany(`${FILE_LIMITS.attachments} attachments`);
    const pictures = story.attachments.filter((other) => PICTURE.test(other.file));
    if (!known && pictures.includes(attachment) && pictures.length > FILE_LIMITS.pictures)
      throw tooMany(`${FILE_LIMITS.pictures} pictures`);
    if (!filesOf(attachment).every((own) => isAttached(workspace, story.id, own)))
      throw new Failure('outside-workspace', 'This path is a link to somewhere else.', { file });
    return [fileChange(workspace, file, bytes), ...(text ? [fileChange(workspace, `${file}.md`, text)] : [])];
  });
}

/** Takes an attachment, given by its name or its file, out of `story`. Gives what to save alongside. */
export function removeAttachment(workspace: Workspace, story: Story, reference: string): FileChange[] {
  const all = story.attachments ?? [];
  const gone = all.find((each) => each.name === reference || filesOf(each).includes(reference));
  if (!gone) throw new Failure('not-found', `This story has no attachment called “${reference}”.`);
  story.attachments = all.length > 1 ? all.filter((other) => other !== gone) : undefined;
  return filesOf(gone)
    .filter((file) => isAttached(workspace, story.id, file))
    .map((file) => fileChange(workspace, file, null));
}
