import { blocks } from '../markdown/print';
import { capitalised, shortened, trimOf } from '../text/plain-text';
import { titleOf } from '../story/clause';
import type { Backlog, BacklogEntry, BacklogSection, EntrySource } from './entry';
import { findStories, isGroup, isNamedPart, type Found } from './find-stories';
import { afterFrontMatter, chaptersIn, outlineOf, type Chapter } from './outline';
import { requirementNamed, sectionNamed } from './sections';
import { indexesIn, trimmed, type Span } from './story-spans';
import { entryOf } from './text-entry';
import { isLabelled, type Line } from './text-lines';

const DOCUMENT_LABEL =
  /^(?:feature specification|product requirements? document(?: \(PRD\))?|PRD|spec delta|tasks|implementation plan|requirements document|bugfix requirements document)(?:\s*[:–—-]\s*|$)|\s+(?:[–—-] )?(?:specification(?: delta)?|epic breakdown|product requirements? document(?: \(PRD\))?|PRD)$/i;
const IN_DRAFT = 'It becomes no claim.';

const FRONT_MATTER: BacklogSection = { line: 1, heading: 'Front matter', became: 'left-out' };

const headingOf = ({ raw }: Line): string => trimOf(raw.replaceAll('*', ''), '# \t');

/** What the document is about, by its title. Kiro and OpenSpec say that in the name of its folder. */
function subjectOf(root: Chapter, file: string): string {
  const [first] = root.children;
  const isTitle =
    first?.head?.level === 1 &&
    (!isNamedPart(first) || (first.to === root.to && sectionNamed(first.head.text)?.rest !== ''));
  const title = isTitle ? first.head?.text.replace(DOCUMENT_LABEL, '') : '';
  const [name = '', folder = ''] = file.split(/[\\/]/).reverse();
  const isStock = /^(?:spec|requirements|bugfix)\.md$/i.test(name) && /\p{L}/u.test(folder);
  const subject = title || (isStock ? folder : '');
  return /^[a-z\d-]+$/.test(subject) ? capitalised(subject.replaceAll('-', ' ')) : subject;
}

function sourceNamed(name: string, content: string): EntrySource {
  const words = shortened(name.replace(/[^\p{L}\p{N}]+/gu, ' ').trim(), 60).replace('…', '');
  return { name: `${words.toLowerCase().replaceAll(' ', '-')}.md`, content: `${content}\n`, shared: true };
}

function partsKept(chapter: Chapter): BacklogSection[] {
  return chapter.children.flatMap((child): BacklogSection[] | BacklogSection => {
    const section = sectionNamed(child.head?.text ?? '')?.section;
    if (!child.head || (section !== 'work' && section !== 'notes' && section !== 'unwanted'))
      return partsKept(child);
    return { line: child.from + 1, heading: headingOf(child.head), became: 'draft', note: IN_DRAFT };
  });
}

function storySection(entry: BacklogEntry, head?: Line): BacklogSection {
  return { line: entry.line, heading: head ? headingOf(head) : titleOf(entry), became: 'story' };
}

/** A BMAD story, an OpenSpec capability, or a PRD that tells no stories: all of it is one draft. */
function asOneStory(lines: Line[], root: Chapter, file: string, story?: Chapter): Backlog {
  const named = entryOf(lines, trimmed(lines, root) ?? root);
  const requirement = chaptersIn(root).flatMap(({ head }) => requirementNamed(head?.text ?? '') ?? []);
  const isHeaded = story?.head && isLabelled(story.head);
  const title = isHeaded
    ? entryOf(lines, story).title
    : subjectOf(root, file) || (requirement[0] ?? named.title);
  const [first] = root.children;
  const isPlan = sectionNamed(first?.head?.text ?? '')?.section === 'work';
  const kind =
    named.kind ?? (/^bug ?fix\b/i.test(first?.head?.text ?? '') ? 'bug' : isPlan ? 'task' : undefined);
  const entry = { ...named, title, ...(kind && { kind }) };
  return {
    format: 'text',
    entries: [entry],
    notes: [],
    sections: [
      ...(root.from > 0 ? [FRONT_MATTER] : []),
      storySection(entry, story?.head ?? (first?.from === entry.line - 1 ? first.head : undefined)),
      ...partsKept(root),
    ],
  };
}

/** Everything outside the stories. What stands in an epic is for that epic's stories alone. */
class SharedText {
  readonly sections: BacklogSection[] = [];
  private readonly texts = new Map<Chapter, { blocks: string[]; hasWords: boolean }>();
  private readonly taken: boolean[];
  /** From the first story to the last. */
  private readonly told: Span;

  constructor(
    private readonly lines: Line[],
    private readonly root: Chapter,
    stories: Found[],
  ) {
    this.told = { from: stories[0]?.from ?? 0, to: stories.at(-1)?.to ?? 0 };
    this.taken = lines.map(() => false);
    for (const { from, to } of stories) this.taken.fill(true, from, to);
    this.gather({ ...root, body: { ...root.body, from: 0 } }, root);
  }

  private gather(chapter: Chapter, outer: Chapter): void {
    const { lines, taken } = this;
    const { head, from, to, body } = chapter;
    if (head && taken[from]) return;
    const holdsStories = taken.slice(from, to).includes(true);
    const isEpic = head && holdsStories && (from > this.told.from || to < this.told.to);
    const scope = isEpic ? chapter : outer;
    const own = indexesIn(lines, body, (line, at) => !taken[at] && line.kind !== 'rule');
    const text = own
      .map((at) => lines[at]?.raw)
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .replace(/^\s*\n/, '')
      .trimEnd();
    const gathered = this.texts.get(scope) ?? { blocks: [], hasWords: false };
    this.texts.set(scope, { blocks: gathered.blocks, hasWords: gathered.hasWords || text !== '' });
    gathered.blocks.push(blocks(head?.raw, text));

    const place = {
      line: head ? from + 1 : (trimmed(lines, body)?.from ?? 0) + 1,
      heading: head ? headingOf(head) : 'The opening lines',
    };
    const readers = scope.head ? `each story of “${headingOf(scope.head)}”` : 'each story';
    if (text || (!holdsStories && chapter.children.length > 0))
      this.sections.push({ ...place, became: 'shared', note: `For ${readers}.` });
    else if (head)
      this.sections.push({
        ...place,
        became: 'left-out',
        note: holdsStories ? 'Only a heading over stories.' : 'It is empty.',
      });
    for (const child of chapter.children) this.gather(child, scope);
  }

  sources(subject: string): (Span & { source: EntrySource })[] {
    return [...this.texts].flatMap(([{ head, from, to }, text]) => {
      const name = `${subject} ${head ? headingOf(head) : 'shared'}`;
      const span = head ? { from, to } : { from: 0, to: this.root.to };
      return text.hasWords ? { ...span, source: sourceNamed(name, blocks(...text.blocks)) } : [];
    });
  }
}

function asStories(lines: Line[], root: Chapter, stories: Found[], file: string): Backlog {
  const shared = new SharedText(lines, root, stories);
  const stem = /([^\\/]*?)(?:\.\w+)?$/.exec(file)?.[1] ?? '';
  const all = shared.sources(subjectOf(root, file) || stem);
  const sections = [...shared.sections];
  const entries = stories.map((story): BacklogEntry => {
    const entry = story.entry ?? entryOf(lines, trimmed(lines, story) ?? story);
    const sources = all
      .filter(({ from, to }) => from <= story.from && story.to <= to)
      .map(({ source }) => source);
    sections.push(
      storySection(entry, story.chapter?.head),
      ...(story.chapter ? partsKept(story.chapter) : []),
    );
    return sources.length > 0 ? { ...entry, sources } : entry;
  });
  const notes = [...new Set(stories.flatMap(({ note }) => note ?? []))];
  return { format: 'text', entries, notes, sections: sections.sort((a, b) => a.line - b.line) };
}

/** Reads a specification by its headings. Undefined for text that is merely a list of stories. */
export function readDocument(lines: Line[], file: string): Backlog | undefined {
  const root = outlineOf(lines, afterFrontMatter(lines));
  const chapters = chaptersIn(root);
  if (chapters.length === 0) return undefined;
  const stories = findStories(lines, root, file);
  const inStories = new Set(
    stories.flatMap(({ chapter }) => (chapter ? [chapter, ...chaptersIn(chapter)] : [])),
  );
  const [only] = stories.length === 1 ? stories : [];
  const parts = chapters.filter((chapter) => !inStories.has(chapter) && isNamedPart(chapter));
  const isTitled = only?.chapter && !sectionNamed(only.chapter.head?.text ?? '');
  const isGrouped =
    isTitled && parts.some(({ head, from, to }) => isGroup(head) && from < only.from && only.to <= to);
  const isNumbered = ({ chapter }: Found): boolean => chapter?.head !== undefined && isLabelled(chapter.head);

  // In one draft, a clause above the story would be taken for its own.
  const followsClause = only && lines.slice(0, only.from).some(({ opens }) => opens);

  if (
    stories.length > 1 ||
    isGrouped ||
    followsClause ||
    (only && isNumbered(only) && only.chapter !== chapters[0])
  ) {
    const isBare =
      parts.every((part) => part === chapters[0] && part.to === root.to) && !stories.every(isNumbered);
    return isBare && !stories.some(({ entry }) => entry) ? undefined : asStories(lines, root, stories, file);
  }
  const isKnown =
    root.from > 0 ||
    partsKept(root).length > 0 ||
    chapters.some(({ head }) => requirementNamed(head?.text ?? '')) ||
    (parts.length > 1 && !isTitled);
  const clauses = lines.filter(({ opens }) => opens).length;
  return isKnown && (only ?? clauses <= 1)
    ? asOneStory(lines, root, file, isTitled ? only.chapter : undefined)
    : undefined;
}
