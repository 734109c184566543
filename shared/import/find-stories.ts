import { chaptersIn, type Chapter } from './outline';
import { namesAcceptance, sectionNamed } from './sections';
import { BACKLOG_TITLE, cutAt, indexesIn, openings, splitAtClauses, type Span } from './story-spans';
import { storiesInTables, type Told } from './story-tables';
import { entryOf } from './text-entry';
import { isLabelled, isNumberedRequirement, type Line } from './text-lines';

/** Where a story stands in a document. A row of a table is read already. */
export interface Found extends Span, Partial<Told> {
  chapter?: Chapter;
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
    if (!head) return false;
    const clauses = this.ownClauses(chapter);
    const below = chaptersIn(chapter);
    const holdsTold = below.some((one) => !isNamedPart(one) && this.ownClauses(one).length > 0);
    const holdsNumbered = below.some(
      ({ head: one }) => one && isLabelled(one) && !isNumberedRequirement(one),
    );
    if (isLabelled(head)) {
      if (clauses.length > 0) return !head.key || !holdsTold;
      // “FR-3” and “Requirement 3” number rules as often as stories.
      if (isNumberedRequirement(head)) return !head.key && this.hasCriteria(chapter);
      return !holdsTold && !(holdsNumbered && head.key);
    }
    const section = sectionNamed(head.text)?.section;
    if (clauses.length !== 1 || holdsTold || holdsNumbered || (section && section !== 'story')) return false;
    if (/^(?:user )?(?:stories|scenarios)/i.test(head.text)) return false;
    const isListed = this.lines[clauses[0] ?? 0]?.kind === 'item' && !this.hasCriteria(chapter);
    const hasList = chapter.children.some(
      (one) => BACKLOG_TITLE.test(one.head?.text ?? '') && this.has(one, ({ opens }) => opens),
    );
    const hasOwnTitle = cutAt(this.marksIn(chapter.body), chapter.body.to).some(
      (span) => entryOf(this.lines, span).title,
    );
    return !isListed && !hasList && !hasOwnTitle;
  }

  /** Lines such as “US-3: Pay” or “ID: US-3”, which start a story without being a heading. */
  private marksIn(span: Span): number[] {
    const seriesOf = ({ key = '', level }: Line): string => `${level} ${key.replace(/[\d.]+$/, '')}`;
    let last: Line | undefined;
    const marks = indexesIn(this.lines, span, (line) => {
      const isNumbered = isLabelled(line) && (line.key !== undefined || /^\D{2,12}\d/.test(line.text));
      if (line.kind === 'code' || !isNumbered || (isNumberedRequirement(line) && !line.opens)) return false;
      if (last && (seriesOf(last) !== seriesOf(line) || (line.key && line.key === last.key))) return false;
      last = line;
      return true;
    });
    const [clause] = openings(this.lines, span);
    if (clause !== undefined) return clause >= (marks[0] ?? Infinity) ? marks : [];
    return cutAt(marks, span.to).filter((one) => this.hasCriteria(one)).length > 1 ? marks : [];
  }

  private inBody(chapter: Chapter): Found[] {
    const { body, head } = chapter;
    const section = sectionNamed(head?.text ?? '')?.section;
    if (section && section !== 'story' && !isGroup(head) && !/^(?:in.)?scope/i.test(head?.text ?? ''))
      return [];
    const marks = this.marksIn(body);
    const clauses = openings(this.lines, body);
    if (marks.length > 0 && marks.length >= clauses.length) return cutAt(marks, body.to);
    const rows = storiesInTables(this.lines, body, this.file);
    if (rows.length > 0) return rows;
    if (marks.some((at) => !this.lines[at]?.opens) && this.hasCriteria(body)) return cutAt(marks, body.to);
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

const QUOTED = /^\s*>|^[^"“„«]{0,60}?(?:^|[:：–—-])[\s*_]*["“„«]/;

/** Where a document plainly lists its stories, a clause that is quoted elsewhere, or describes the whole feature, is none. */
function withoutVoices(found: Found[], lines: Line[], root: Chapter): Found[] {
  const isDocument = ({ head, to }: Chapter, at: number): boolean =>
    at === 0 && to === root.to && !isGroup(head);
  const named = chaptersIn(root).filter((one, at) => isNamedPart(one) && !isDocument(one, at));
  const around = ({ from, to }: Found): Chapter | undefined =>
    named.findLast((one) => one.from <= from && to <= one.to);
  const isNumbered = ({ from }: Found): boolean => lines[from] !== undefined && isLabelled(lines[from]);
  const isListed = (one: Found): boolean => isNumbered(one) || isGroup(around(one)?.head);
  if (!found.some(isListed)) return found;
  return found.filter((one) => {
    const own = lines.slice(one.from, one.to);
    if (isListed(one) || own.some(({ text }) => namesAcceptance(text))) return true;
    const part = around(one);
    const name = part?.head?.text ?? '';
    const wide = FEATURE_WIDE.exec(name)?.[0];
    // “Success page” may be a story's own title.
    const isFeatureWide = wide !== undefined && (part !== one.chapter || wide === name);
    return !isFeatureWide && !own.some(({ opens, raw }) => opens && QUOTED.test(raw));
  });
}

/** The stories of a document, in order. None overlaps another. */
export function findStories(lines: Line[], root: Chapter, file: string): Found[] {
  const found = withoutVoices(new StoryFinder(lines, file).find(root), lines, root);
  const keys = new Set(found.map(({ chapter }) => chapter?.head?.key).filter(Boolean));
  let end = 0;
  return found.filter(({ from, to, chapter, entry }) => {
    // A list or table that sums up the stories repeats their keys.
    const isSummary = !chapter && keys.has(entry?.key ?? lines[from]?.key);
    // Beside other stories, the clause of an overview speaks for the whole feature.
    const isOverview =
      found.length > 1 && /^(?:overview|summary|intro\w*|vision|goals?)$/i.test(chapter?.head?.text ?? '');
    if (isSummary || isOverview || from < end) return false;
    end = to;
    return true;
  });
}
