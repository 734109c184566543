import { isNode, parseDocument } from 'yaml';
import {
  BRIEF_FORMAT,
  headerSchema,
  SECTIONS,
  type Brief,
  type BriefHeader,
  type Section,
} from '../../shared/briefs/brief';
import { HOW_TO_ANSWER } from '../../shared/briefs/print-brief';
import { Failure } from '../../shared/contract/failure';
import { readLines, type Line } from '../../shared/markdown/lines';
import { blocks, plainText } from '../../shared/markdown/print';
import { withUnixLineEndings } from '../../shared/text/decode-text';
import { lineAt, refuseMergeMarkers, validate, type KeyPath } from '../files/stored-file';
import { parseOptions, refuseStrayTicks } from './parse-options';

export interface ParsedBrief {
  brief: Brief;
  /** The line of each option's box, by its number. */
  boxes: Map<number, number>;
}

const SECTION_KEYS = Object.keys(SECTIONS) as Section[];

function parseHeader(lines: string[], from: number, file: string): BriefHeader {
  const text = lines.map((line) => line.trimEnd()).join('\n');
  const yaml = parseDocument(text, { prettyErrors: false });
  const lineFor = (offset: number): number => from - 1 + lineAt(text, offset);
  const invalid = (cause: string, line: number): Failure =>
    new Failure('invalid-file', `The header is not valid YAML: ${cause}.`, { file, line });
  const [error] = yaml.errors;
  if (error) throw invalid(error.message, lineFor(error.pos[0]));
  const lineOf = (path: KeyPath): number | undefined => {
    const node = path.length > 0 ? yaml.getIn(path, true) : yaml.contents;
    return isNode(node) && node.range ? lineFor(node.range[0]) : undefined;
  };
  let data: unknown;
  try {
    data = yaml.toJS();
  } catch (cause) {
    throw invalid((cause as Error).message, from);
  }
  return validate(data, headerSchema, { file, format: BRIEF_FORMAT, lineOf });
}

/** The lines around the header. Nothing in a code block counts as a heading or a tick. */
function bodyLines(rows: string[], start: number, end: number, file: string): Line[] {
  const isBody = (at: number): boolean => at < start || at > end;
  const lines = readLines(rows.map((row, at) => (isBody(at) ? row : '')).join('\n'), 'markdown');
  const fence = lines.filter(({ code }) => code && code !== 'inside').at(-1);
  if (fence?.code === 'opens')
    throw new Failure('invalid-file', 'This code block is never closed.', { file, line: fence.number });
  return lines.filter((_, at) => isBody(at));
}

function textOf(lines: Line[]): string {
  return lines
    .map(({ text, code }) => (code ? text : text.trimEnd()))
    .join('\n')
    .trim();
}

function headingOf({ text, code }: Line): { marks: string; name: string } {
  const [, marks = '', heading = ''] = (code ? null : /^ {0,3}(#{1,6})\s*(.*)$/.exec(text)) ?? [];
  const words = heading.toLowerCase().match(/[a-z]+/g) ?? [];
  return { marks, name: words.join(' ').replace('artefact', 'artifact') };
}

/** A heading with words added, such as “Why it blocks (urgent)”, stands for a section that has no exact one. */
function sectionNamed(name: string, names: Set<string>, seen: Map<Section, unknown>): Section | undefined {
  return SECTION_KEYS.find((key) => {
    const title = SECTIONS[key].toLowerCase();
    return name === title || (!names.has(title) && !seen.has(key) && name.includes(title));
  });
}

function splitSections(lines: Line[], file: string): { sections: Map<Section, Line[]>; extra: Line[] } {
  const sections = new Map<Section, Line[]>();
  const extra: Line[] = [];
  let current = extra;
  let depth = 0;
  const names = new Set(lines.map((line) => headingOf(line).name));
  for (const line of lines) {
    const { marks, name } = headingOf(line);
    const isTitle = marks === '#' && depth === 0;
    const key = isTitle ? undefined : sectionNamed(name, names, sections);
    if (key && sections.has(key)) {
      const place = { file, line: line.number };
      throw new Failure('invalid-file', `The section “${SECTIONS[key]}” is here twice.`, place);
    }
    if (key) {
      sections.set(key, (current = [{ ...line, text: '' }]));
      depth = marks.length;
    } else if (!isTitle) {
      if (marks && marks.length <= depth) current = extra;
      current.push(line);
    }
  }
  return { sections, extra };
}

/** The question is the paragraph that the title repeats, or else the first that asks something. */
function splitQuestion(lines: Line[], title: string): { question: string; rest: string } {
  const parts = textOf(lines)
    .split(/\n\s*\n/)
    .filter((part) => !part.startsWith(HOW_TO_ANSWER));
  const rows = parts.flatMap((part) => part.split('\n'));
  const asked =
    [...parts, ...rows].find((part) => plainText(part) === title) ??
    parts.find((part) => part.includes('?')) ??
    parts[0] ??
    '';
  return {
    question: plainText(asked),
    rest: blocks(...parts)
      .replace(asked, '')
      .trim(),
  };
}

/** Reads a brief as people leave it: any line endings, sections in any order, and notes of their own. */
export function parseBrief(source: string, file: string): ParsedBrief {
  const text = withUnixLineEndings(source);
  refuseMergeMarkers(text, file);
  const rows = text.split('\n');
  const isRule = (row: string): boolean => row.trim() === '---';
  const start = rows.findIndex(isRule);
  const end = rows.findIndex((row, at) => at > start && isRule(row));
  if (end < 0) {
    const message = 'A brief starts with a header between two “---” lines, and this has none.';
    throw new Failure('invalid-file', message, { file, line: Math.max(1, start + 1) });
  }
  const header = parseHeader(rows.slice(start + 1, end), start + 2, file);
  const lines = bodyLines(rows, start, end, file);
  const { sections, extra } = splitSections(lines, file);

  const section = (key: Section): Line[] => {
    const found = sections.get(key);
    if (found) return found;
    const later = SECTION_KEYS.slice(SECTION_KEYS.indexOf(key)).flatMap((next) => sections.get(next) ?? []);
    const line = later[0]?.number ?? text.trimEnd().split('\n').length;
    throw new Failure('invalid-file', `The section “## ${SECTIONS[key]}” is missing.`, { file, line });
  };
  const empty = (key: Section, what: string): Failure =>
    new Failure('invalid-file', `“${SECTIONS[key]}” has no ${what}.`, {
      file,
      line: section(key)[0]?.number,
    });

  const optionLines = new Set(section('options'));
  const { options, boxes, extra: remarks } = parseOptions([...optionLines], file);
  if (options.length === 0) throw empty('options', 'option, such as “- [ ] **1.** …”');
  refuseStrayTicks(
    lines.filter((line) => !optionLines.has(line)),
    file,
  );
  const title = lines.find((line) => !line.code && line.text.startsWith('# '))?.text.slice(2) ?? '';
  const { question, rest } = splitQuestion(section('question'), plainText(title));
  if (!question) throw empty('question', 'question');

  const prose = {
    context: textOf(section('context')),
    sources: textOf(section('sources')),
    ambiguity: textOf(section('ambiguity')),
    blocks: textOf(section('blocks')),
    recommendation: textOf(section('recommendation')),
    outOfScope: textOf(section('outOfScope')),
  };
  const notes = blocks(textOf(remarks), rest, textOf(extra));
  return { brief: { ...header, prose, options, question, notes }, boxes };
}

/** The same text with other boxes ticked, and every other character as it was. */
export function withTicks(text: string, { brief, boxes }: ParsedBrief, ticked: Set<number>): string {
  const rows = text.split(/(?<=\n|\r(?!\n))/);
  for (const option of brief.options) {
    const at = (boxes.get(option.number) ?? 0) - 1;
    const tick = ticked.has(option.number);
    if (tick !== option.ticked) rows[at] = rows[at]?.replace(/\[[^\]]*\]/, tick ? '[x]' : '[ ]') ?? '';
  }
  return rows.join('');
}
