import { cellsOf, isDivider } from '../markdown/table-row';
import { hasWholeClause, headerScore } from './detect-columns';
import type { BacklogEntry } from './entry';
import { chaptersIn, type Chapter } from './outline';
import { readRows } from './read-rows';
import { namesAcceptance, sectionNamed } from './sections';
import { BACKLOG_TITLE, cutAt, indexesIn, openings, splitAtClauses, type Span } from './story-spans';
import { isLabelled, isNumberedRequirement, type Line } from './text-lines';

/** Where a story stands in a document. A row of a table is read already. */
export interface Found extends Span {
  chapter?: Chapter;
  entry?: BacklogEntry;
}

/** Headings over stories, in spec-kit, Kiro, BMAD and most PRDs. */
const GROUP =
  /^epic\b|\b(?:stories|backlog)\b|^user scenarios|^(?:functional )?(?:requirements|features)\s*(?:\(|$)|^(?:需求|要件|用[户戶]故事)$|^史[诗詩]|^エピック/i;
const FEATURE_WIDE =
  /^(?:intro|executive summary|problem|goals?\b|objectives?|vision|target (?:users|audience)|(?:user )?personas|key entities|success|measurable|metrics|kpis?\b|risks?\b|timeline|milestones|roll-?out|appendix|next steps|revision history|(?:table of )?contents|[术術][语語]|用語|[简簡]介|概要|概述|はじめに)/i;

export const isGroup = (head?: Line): boolean =>
  head !== undefined && !isLabelled(head) && GROUP.test(head.text);

/** Whether its name says that it is no story. */
export function isNamedPart({ head }: Chapter): boolean {
  if (!head || isLabelled(head)) return false;
  return isGroup(head) || FEATURE_WIDE.test(head.text) || sectionNamed(head.text) !== undefined;
}

const nameOf = ({ head }: Chapter): string => head?.text.toLowerCase().replace(/\W+$/, '') ?? '';

class StoryFinder {
  constructor(
    private readonly lines: Line[],
    private readonly file: string,
  ) {}

  private has(span: Span, test: (line: Line) => boolean): boolean {
    return this.lines.slice(span.from, span.to).some((line) => line.kind !== 'code' && test(line));
  }

  private hasCriteria(span: Span): boolean {
    return this.has(span, ({ text }) => namesAcceptance(text));
  }

  /** The clauses in its heading, its own lines, and a part of it such as “Story” or “Description”. */
  private ownClauses(chapter: Chapter): number[] {
    const told = chapter.children.filter(
      ({ head }) => sectionNamed(head?.text ?? '')?.section === 'story' && !isGroup(head),
    );
    return [chapter, ...told].flatMap(({ from, body }) => openings(this.lines, { from, to: body.to }));
  }

  private isStory(chapter: Chapter): boolean {
    const { head } = chapter;
    if (!head || isNamedPart(chapter)) return false;
    const clauses = this.ownClauses(chapter);
    const inner = chaptersIn(chapter).filter((one) => !isNamedPart(one) && this.ownClauses(one).length > 0);
    if (isLabelled(head)) {
      // “FR-3” and “Requirement 3” number rules as often as stories.
      if (isNumberedRequirement(head) && clauses.length === 0) return !head.key && this.hasCriteria(chapter);
      return inner.length === 0 || (clauses.length > 0 && !head.key);
    }
    const isListed = this.lines[clauses[0] ?? 0]?.kind === 'item' && !this.hasCriteria(chapter);
    const holdsOthers = chaptersIn(chapter).some(
      (one) => one.head && isLabelled(one.head) && !isNumberedRequirement(one.head),
    );
    const hasList = chapter.children.some((one) => isGroup(one.head) && this.has(one, ({ opens }) => opens));
    return (
      clauses.length === 1 &&
      inner.length + this.marksIn(chapter.body).length === 0 &&
      !isListed &&
      !holdsOthers &&
      !hasList
    );
  }

  /** Lines such as “US-3: Pay” or “ID: US-3”, which start a story without being a heading. */
  private marksIn(span: Span): number[] {
    let key: string | undefined;
    const marks = indexesIn(this.lines, span, (line) => {
      if (line.kind === 'code' || !isLabelled(line) || (isNumberedRequirement(line) && !line.opens))
        return false;
      const isRepeat = line.key !== undefined && line.key === key;
      key = line.key;
      return !isRepeat;
    });
    const isTold = (one: Span): boolean => this.has(one, ({ opens }) => opens) || this.hasCriteria(one);
    return cutAt(marks, span.to).some(isTold) ? marks : [];
  }

  private inTables(span: Span): Found[] {
    const isRow = (at: number): boolean =>
      this.lines[at]?.kind !== 'code' && /^\s*\|/.test(this.lines[at]?.raw ?? '');
    return indexesIn(this.lines, span, (_line, at) => isRow(at) && !isRow(at - 1)).flatMap((from) => {
      const rows: { line: number; cells: string[] }[] = [];
      for (let at = from; isRow(at); at++) {
        const raw = this.lines[at]?.raw ?? '';
        const cells = storyCells(raw).map((cell) => (at === from ? cell.replaceAll('*', '') : cell));
        if (!isDivider(raw)) rows.push({ line: at + 1, cells });
      }
      if (headerScore(rows[0]?.cells ?? []) === 0) return [];
      const { entries } = readRows([{ rows }], this.file, {});
      if (entries.filter(({ draft }) => hasWholeClause(draft)).length * 2 < entries.length) return [];
      return entries.map((entry, at) => ({ from: at === 0 ? from : entry.line - 1, to: entry.line, entry }));
    });
  }

  private inBody(chapter: Chapter): Found[] {
    const { body, head } = chapter;
    const section = sectionNamed(head?.text ?? '')?.section;
    if (section && section !== 'story' && !isGroup(head)) return [];
    const marks = this.marksIn(body);
    if (marks.length > 0) return cutAt(marks, body.to);
    const rows = this.inTables(body);
    if (rows.length > 0) return rows;
    const clauses = openings(this.lines, body);
    return clauses.length > 0 ? splitAtClauses(this.lines, body, clauses) : [];
  }

  /** A story takes in the parts that follow it at its own level, except those that close the whole list. */
  private withParts(found: Found[], { children }: Chapter): void {
    const stories = new Map(found.map((one) => [one.chapter, one]));
    const last = children.findLastIndex((child) => stories.has(child));
    const usual = new Set<string>();
    let story: Found | undefined;
    for (const [at, child] of children.entries()) {
      const text = child.head?.text ?? '';
      const isPart = !isGroup(child.head) && sectionNamed(text) !== undefined;
      const isOwn =
        at < last || usual.has(nameOf(child)) || (namesAcceptance(text) && story && !this.hasCriteria(story));
      if (story && isPart && isOwn) {
        story.to = child.to;
        usual.add(nameOf(child));
      } else story = stories.get(child);
    }
  }

  find(chapter: Chapter): Found[] {
    const whole = ({ from, to }: Chapter, own: Chapter): Found => ({ from, to, chapter: own });
    if (this.isStory(chapter)) return [whole(chapter, chapter)];
    if (sectionNamed(chapter.head?.text ?? '')?.section === 'work') return [];
    const below = chapter.children.map((child) => this.find(child));
    const headed = below.flatMap((some, at) => (some[0]?.chapter === chapter.children[at] ? some : []));
    // In a list of stories, one may lack its clause. Among numbered stories, what has no number is none.
    const isList =
      BACKLOG_TITLE.test(chapter.head?.text ?? '') &&
      !headed.every(({ chapter: one }) => one?.head && isLabelled(one.head));
    const found = chapter.children.flatMap((child, at) => {
      const some = below[at] ?? [];
      const isPeer = headed.length > 0 || isGroup(chapter.head);
      const isUntold =
        some.length === 0 && !isNamedPart(child) && !(child.head && isNumberedRequirement(child.head));
      return isUntold && (isList || (isPeer && this.hasCriteria(child))) ? [whole(child, child)] : some;
    });
    this.withParts(found, chapter);
    // An epic's own clause is about all of its stories.
    const own = this.inBody(chapter);
    return own.length === 1 && headed.length > 0 ? found : [...own, ...found];
  }
}

/** A Markdown row's cells as a sheet would have them. */
export function storyCells(row: string): string[] {
  return cellsOf(row).map((cell) => cell.replaceAll('\\|', '|').replace(/<br ?\/?>/g, '\n'));
}

/** The stories of a document, in order. None overlaps another. */
export function findStories(lines: Line[], root: Chapter, file: string): Found[] {
  const found = new StoryFinder(lines, file).find(root);
  const keys = new Set(found.map(({ chapter }) => chapter?.head?.key).filter(Boolean));
  let end = 0;
  return found.filter(({ from, to, chapter, entry }) => {
    // A list or table that sums up the stories repeats their keys.
    const isSummary = !chapter && keys.has(entry?.key ?? lines[from]?.key);
    if (isSummary || from < end) return false;
    end = to;
    return true;
  });
}
