import { readLines } from '../markdown/lines';
import { findClause } from '../story/read-clause';
import type { StoryKind } from '../story/ticket';
import { sectionNamed } from './sections';

/** A line of a text or Markdown backlog, with what tells where stories begin. */
export interface Line {
  raw: string;
  /** Without its list marker, heading marks, emphasis and ticket key. */
  text: string;
  kind: 'blank' | 'rule' | 'code' | 'heading' | 'item' | 'plain';
  /** A heading's depth; otherwise the indentation. */
  level: number;
  /** Lines of one list have the same shape. */
  shape: string;
  key?: string;
  /** A value clause starts here. */
  opens: boolean;
}

const MARKER =
  /^(?:([-*+•◦▪–])|\(?\d{1,4}(?:\.\d{1,3})*[.):]|\d{1,2}(?:\.\d{1,2})+(?=\s+\p{Lu}))\s+(?:\[[ xX]\]\s+)?/u;
const KEY =
  /^(?:ID: ?|(?:User )?Story:? )?[[(#]?((?:[A-Z][A-Z0-9_]{0,15}-){1,2}\d{1,9}(?:\.\d{1,3})*|US ?\d{1,6}(?:\.\d{1,3})*)(?:[\])#](?:\([^\s()]{1,300}\))?)?(?:\s*[:：.|–—-]\s*|\s+|$)/;
// These number a story's criteria, or name a standard.
const NOT_A_TICKET = /^(?:AC|UTF|ISO|SHA|RFC|COVID)-/;
const NUMBER = String.raw`\s*#?[A-Z]{0,3}-?\d{1,4}(?:[.-]\d{1,3})*[a-z]?(?![a-z\d])`;
const BEHIND = String.raw`\s*(?:[:：.–—-]\s*|$)`;
const STORY_LABEL = new RegExp(
  String.raw`^(?:(?:user\s+)?story|用[户戶]故事|故事|(?:ユーザー)?ストーリー)(?:${NUMBER}(?:${BEHIND}|\s+)|${BEHIND})`,
  'i',
);
const REQUIREMENT_LABEL = new RegExp(String.raw`^(?:requirement|需求|要件)${NUMBER}(?:${BEHIND}|\s+)`, 'i');
const REQUIREMENT_KEY = /^(?:N?FR|SC|BR|REQ|R|EC|UX)-/;
const KIND_LABEL = new RegExp(
  String.raw`^(?:\[(bug|task)\]:?|(bug|task|chore)(?:${NUMBER})?\s*(?::|[–—-] ))\s*`,
  'i',
);
const PRIORITY =
  /\s*[(（](?:(?:priority|优先级|優先度)[:：]? ?[^()]{1,12}|P\d)[)）](?:\s*\p{Extended_Pictographic}.{0,12}$)?/iu;

/** The headings and labels that divide one story. */
export const PART_NAME =
  /^(?:\d+[.)]?\s+)?(?:(?:user )?story|acceptance(?: criteria| tests?)?|ac|criteria|(?:business )?rules|requirements|scenarios?|examples?|(?:\w+ )?notes?|description|details|summary|overview|intro(?:duction)?|background|context|goals?|why|(?:out[ -]of[ -]|in )?scope|non-goals|(?:open )?questions|assumptions|dependencies|constraints|edge cases|(?:decision )?tables?|definition of done|tasks|links|references|glossary)\s*(?::|$)/i;

const CLAUSE_LINES = 5;
const CLAUSE_LEAD = /^[\s"“'(#\d.)>|]*(?:[\p{L}\d #]{1,30}[:：–—-]\s*)?["“]?$/u;

function readLine(raw: string): Line {
  const body = raw.trim().replaceAll('\u00a0', ' ');
  const level = raw.length - raw.trimStart().length;
  const plain: Line = { raw, text: '', kind: 'plain', level, shape: `${level}`, opens: false };
  if (!body) return { ...plain, kind: 'blank' };
  if (/^(?:-{3,}|\*{3,}|_{3,}|={3,})$/.test(body.replaceAll(' ', ''))) return { ...plain, kind: 'rule' };

  const heading = level < 4 ? /^(#{1,6})\s+/.exec(body) : null;
  const marker = MARKER.exec(body.slice(heading?.[0].length));
  const words = body
    .slice((heading?.[0].length ?? 0) + (marker?.[0].length ?? 0))
    .replace(/\*{1,3}|__/g, '')
    .replace(/^[\p{Extended_Pictographic}\ufe0f]{1,4} /u, '');
  const key = NOT_A_TICKET.test(words) ? null : KEY.exec(words);
  const line = { ...plain, text: words.slice(key?.[0].length), key: key?.[1]?.replace(' ', '-') };
  if (heading) return { ...line, kind: 'heading', level: heading[0].trim().length, shape: 'heading' };
  return marker ? { ...line, kind: 'item', shape: `${level}${marker[1] ?? '1'}` } : line;
}

function markUnderlines(lines: Line[]): void {
  for (const [at, line] of lines.entries()) {
    const above = lines[at - 1];
    const alone = (lines[at - 2]?.kind ?? 'blank') === 'blank';
    if (
      line.kind === 'rule' &&
      /^[=-]+$/.test(line.raw) &&
      above?.kind === 'plain' &&
      alone &&
      isTitle(above.text)
    ) {
      Object.assign(above, { kind: 'heading', level: line.raw.startsWith('=') ? 1 : 2, shape: 'heading' });
      line.kind = 'blank';
    }
  }
}

function markOpenings(lines: Line[]): void {
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    if (!line?.text || line.kind === 'code') continue;
    const window = lines.slice(at, at + CLAUSE_LINES).map(({ text }) => text.slice(0, 600));
    // Alone first, so that a line with half a clause never borrows from the story below it.
    const alone = findClause(window[0] ?? '');
    const text = window.join('\n');
    const found = alone?.clause.actor && alone.clause.capability ? alone : findClause(text);
    if (!found?.clause.actor || !found.clause.capability || !found.openings.capability) continue;
    if (found.start >= line.text.length || !CLAUSE_LEAD.test(text.slice(0, found.start))) continue;
    line.opens = true;
    at += text.slice(0, found.end).trimEnd().split('\n').length - 1;
  }
}

export function backlogLines(source: string): Line[] {
  const lines = readLines(source, 'pasted').map(({ text, code }): Line =>
    code ? { ...readLine(text), kind: 'code' } : readLine(text),
  );
  markUnderlines(lines);
  markOpenings(lines);
  return lines;
}

/** Short, and no sentence. */
export function isTitle(text: string): boolean {
  return text.length <= 100 && !/[.,;:!|]$/.test(text) && !findClause(text);
}

/** It starts with a ticket's key, or with a label such as “Story 1.2” or “Requirement 3”. */
export function isLabelled({ key, text, kind }: Line): boolean {
  if (key !== undefined || REQUIREMENT_LABEL.test(text)) return true;
  if (kind === 'heading' && /^bug\b/i.test(text) && KIND_LABEL.test(text)) return true;
  return STORY_LABEL.test(text) && text.replace(STORY_LABEL, '') + (/\d/.exec(text)?.[0] ?? '') !== '';
}

export function isNumberedRequirement({ key = '', text }: Line): boolean {
  return REQUIREMENT_KEY.test(key) || REQUIREMENT_LABEL.test(text);
}

/** A title without its label, number and priority. */
export function withoutLabel(text: string): string {
  return [STORY_LABEL, REQUIREMENT_LABEL, KIND_LABEL, /^title:\s*/i, PRIORITY].reduce(
    (title, label) => title.replace(label, ''),
    text,
  );
}

/** A bug or a task says so in its title. A report with steps to reproduce is a bug too. */
export function kindOf(story: Line[]): StoryKind | undefined {
  const label = KIND_LABEL.exec(story[0]?.text ?? '')?.[0];
  if (label) return /bug/i.test(label) ? 'bug' : 'task';
  const isReport = story.some(({ text }) => sectionNamed(text)?.section === 'steps');
  return isReport && !story.some(({ opens }) => opens) ? 'bug' : undefined;
}
