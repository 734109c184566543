import {
  RangeSet,
  StateField,
  type EditorState,
  type Extension,
  type Line,
  type Range,
} from '@codemirror/state';
import { Decoration, EditorView, ViewPlugin, type DecorationSet, type ViewUpdate } from '@codemirror/view';
import { lineStartOf } from '../../shared/gherkin/keywords';
import { readLines } from '../../shared/markdown/lines';
import { isDivider } from '../../shared/markdown/table-row';
import { gherkinTokens } from '../ui/gherkin-tokens';
import { Sign } from './sign';
import { rowDecorations, tableAt, type TableLayout } from './table-layout';

const FENCE = /```|~~~/;
const HEADING = /^(#{1,6})\s+(?=\S)/;
const QUOTE = /^(?:\s*>)+ ?/;
const ENTRY = /^(\s*)([-*+•]|\d{1,3}[.)]) (\[[ xX]\] )?/;
const RULE = /^\s*(?:-{3,}|\*{3,}|_{3,})\s*$/;
// An escape, code, a link, or emphasis. Stars within a word stay: 2*3*4 is a product.
const SPAN =
  /\\.|`([^`]+)`|(?<!!)\[([^[\]]+)\]\([^()\s]+\)|(?<![\p{L}\p{N}*_])(\*{1,3}|_{1,3}|~~)(?![\s*_])(.{1,400}?)(?<![\s\\])\3(?![\p{L}\p{N}*_])/gu;
const EMPHASIS = ['', 'draft-em', 'draft-strong', 'draft-strong draft-em'];

function codeIn(state: EditorState): DecorationSet {
  const text = state.doc.toString();
  const lines = FENCE.test(text) ? readLines(text, 'markdown') : [];
  return Decoration.set(
    lines.flatMap(({ code, start }) =>
      code ? Decoration.line({ class: `draft-code ${code}` }).range(start) : [],
    ),
  );
}

/** Only code depends on lines far above. The whole draft is read again when a fence or a line of code comes or goes. */
const code = StateField.define<DecorationSet>({
  create: codeIn,
  update(lines, { changes, startState, state }) {
    let isMoved = false;
    changes.iterChangedRanges((fromA, toA, fromB, toB) => {
      const [was, now] = [startState.doc.lineAt(fromA), state.doc.lineAt(fromB)];
      const spans = toA > was.to || toB > now.to;
      isMoved ||= spans || FENCE.test(was.text) || FENCE.test(now.text);
    });
    return isMoved ? codeIn(state) : lines.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The decorations of the lines on screen. Marks such as # and ** show only on the lines that the cursor is on. */
class Look {
  readonly marks: Range<Decoration>[] = [];
  /** These have a width, so no other mark may split them. */
  readonly boxes: Range<Decoration>[] = [];
  private table?: TableLayout;
  private isEdited = false;

  constructor(
    private readonly view: EditorView,
    private readonly language: string,
  ) {
    const { doc, selection } = view.state;
    const seen = new Set<number>();
    for (const { from, to } of view.visibleRanges) {
      for (let number = doc.lineAt(from).number; number <= doc.lineAt(to).number; number++) {
        const line = doc.line(number);
        const { head } = selection.main;
        this.isEdited = view.hasFocus && line.from <= head && head <= line.to;
        if (!seen.has(number)) this.line(line);
        seen.add(number);
      }
    }
  }

  private style(line: Line, className: string, style?: string): void {
    this.marks.push(
      Decoration.line({ class: className, attributes: style ? { style } : {} }).range(line.from),
    );
  }

  private mark(from: number, to: number, className: string): void {
    if (from < to) this.marks.push(Decoration.mark({ class: className }).range(from, to));
  }

  private markup(from: number, to: number, sign?: string): void {
    if (this.isEdited) return this.mark(from, to, 'draft-markup');
    const widget = sign ? new Sign('', sign) : undefined;
    if (from < to) this.marks.push(Decoration.replace({ widget }).range(from, to));
  }

  private line(line: Line): void {
    const { text, from, to } = line;
    const [heading, quote] = [HEADING.exec(text), QUOTE.exec(text)?.[0]];
    const fence = this.view.state.field(code).iter(from);
    const isCode = fence.value !== null && fence.from === from;
    if (this.row(line)) return isCode ? undefined : this.spans(from, text);
    if (isCode) return this.steps(line);
    if (RULE.test(text)) {
      this.style(line, 'draft-rule');
      return this.markup(from, to);
    }
    const lead = heading?.[0] ?? quote ?? '';
    if (lead) this.style(line, heading ? `draft-heading level-${heading[1]?.length}` : 'draft-quote');
    this.markup(from, from + lead.length);
    const marker = lead ? lead.length : this.entry(line);
    if (marker === 0) this.steps(line);
    this.spans(from + marker, text.slice(marker));
  }

  private row(line: Line): boolean {
    if (!line.text.includes('|')) return false;
    if (!this.table || this.table.lastLine < line.number) this.table = tableAt(this.view.state.doc, line);
    if (this.table.widths.length === 0) return false;
    const isRuled = isDivider(line.text) && !this.isEdited;
    const kind = isRuled ? 'divider' : this.table.headingLine === line.number ? 'headings' : '';
    this.style(line, `draft-row ${kind} ${this.isEdited ? 'edited' : ''}`);
    if (isRuled) this.markup(line.from, line.to);
    else {
      const { boxes, bars } = rowDecorations(line, this.table);
      this.boxes.push(...boxes);
      this.marks.push(...bars);
    }
    return true;
  }

  /** Hangs a list's entry from its marker, and gives the marker's length. */
  private entry(line: Line): number {
    const [whole, indent = '', marker = '', box] = ENTRY.exec(line.text) ?? [];
    if (!whole) return 0;
    const depth = Math.min(indent.replaceAll('\t', '    ').length, 16);
    const width = 1.5 + depth * 0.55 + (marker.length - 1) * 0.35 + (box && this.isEdited ? 1.6 : 0);
    this.style(line, 'draft-entry', `--hang: ${width}em`);
    this.boxes.push(
      Decoration.mark({ class: 'draft-marker', inclusiveStart: true }).range(
        line.from,
        line.from + whole.length,
      ),
    );
    const at = line.from + indent.length;
    if (box) this.markup(at, line.from + whole.length - 1, box === '[ ] ' ? '☐' : '☑');
    else if (marker.length === 1) this.markup(at, at + 1, '•');
    return whole.length;
  }

  /** Gherkin has the colours that it has on the cards. A lone line that starts with “When” is prose. */
  private steps(line: Line): void {
    const { doc } = this.view.state;
    const isGherkin = (number: number): boolean => {
      const text = number >= 1 && number <= doc.lines ? doc.line(number).text.trimStart() : '';
      return !text.startsWith('*') && Boolean(lineStartOf(text, this.language));
    };
    if (!isGherkin(line.number) || !(isGherkin(line.number - 1) || isGherkin(line.number + 1))) return;
    const [keyword] = gherkinTokens(line.text, this.language)[0] ?? [];
    if (keyword?.kind) this.mark(line.from, line.from + keyword.text.length, `gherkin-${keyword.kind}`);
  }

  private spans(start: number, text: string): void {
    for (const { 0: whole, 1: literal, 2: link, 3: marks = '', 4: words, index } of text.matchAll(SPAN)) {
      const inner = literal ?? link ?? words;
      if (!inner) continue;
      const from = start + index + (marks.length || 1);
      const to = from + inner.length;
      const emphasis = marks === '~~' ? 'draft-struck' : (EMPHASIS[marks.length] ?? '');
      this.markup(start + index, from);
      this.mark(from, to, literal ? 'draft-literal' : link ? 'draft-link' : emphasis);
      if (!literal) this.spans(from, inner);
      this.markup(to, start + index + whole.length);
    }
  }
}

/** Shows Markdown as it is meant to look. It only decorates: the text stays as it was typed. */
export function markdownLook(language: string): Extension {
  const draw = (view: EditorView): Record<'marks' | 'boxes', DecorationSet> => {
    const { marks, boxes } = new Look(view, language);
    return { marks: Decoration.set(marks, true), boxes: Decoration.set(boxes, true) };
  };
  const plugin = ViewPlugin.define(
    (view) => ({
      drawn: draw(view),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged || update.selectionSet || update.focusChanged)
          this.drawn = draw(update.view);
      },
    }),
    { decorations: ({ drawn }) => drawn.marks },
  );
  return [
    code,
    plugin,
    EditorView.outerDecorations.of((view) => view.plugin(plugin)?.drawn.boxes ?? RangeSet.empty),
  ];
}
