import MarkdownIt, { type StateBlock } from 'markdown-it';

export interface Line {
  /** From 1. */
  number: number;
  start: number;
  end: number;
  text: string;
  /** Its place in a block of code. In a draft, a fence around Gherkin is marked, and what it holds is not. */
  code?: 'opens' | 'inside' | 'closes' | 'gherkin-fence';
}

const MARK = /^(```|~~~|""")[^`"]*$/;
const GHERKIN =
  /^(?:gherkin|feature|cucumber)|^\w*\s*(?:Feature|Scenario|Given|Rule|Background|# language)\b/i;

/** A fence as people type it, or a doc string: three marks, closed by the next line that starts with the same. */
function typedFence(state: StateBlock, from: number, to: number, silent: boolean): boolean {
  const markAt = (at: number): string | undefined => MARK.exec(state.getLines(at, at + 1, 0, false))?.[1];
  const mark = markAt(from);
  if (!mark || silent) return mark !== undefined;
  const inside = (state.bMarks[from] ?? 0) + mark.length;
  const { dialect, gherkin } = state.env;
  let last = from;
  if (
    dialect === 'draft' &&
    mark !== '"""' &&
    (mark === gherkin || GHERKIN.test(state.src.slice(inside, inside + 200)))
  ) {
    state.env.gherkin = gherkin ? undefined : mark;
  } else for (last++; last < to && markAt(last) !== mark;) last++;
  state.line = Math.min(last + 1, to);
  const token = state.push(last === from ? 'gherkin-fence' : 'fence', 'code', 0);
  token.map = [from, state.line];
  token.content = state.getLines(from + 1, last, 0, true);
  return true;
}

function withTypedFences(parser: InstanceType<typeof MarkdownIt>): void {
  parser.block.ruler.before('fence', 'typed_fence', typedFence, { alt: ['paragraph'] });
}

const DIALECTS = {
  markdown: new MarkdownIt('zero').enable('fence'),
  pasted: new MarkdownIt('zero').enable('fence').use(withTypedFences),
  // Stored items rest on a draft's passages, so to know one more kind of fence here would make them stale.
  draft: new MarkdownIt('zero').use(withTypedFences),
};

export function splitLines(source: string): Line[] {
  let start = 0;
  return source.split(/\r\n?|\n/).map((text, at) => {
    const line = { number: at + 1, start, end: start + text.length, text };
    start = line.end + (source.startsWith('\r\n', line.end) ? 2 : 1);
    return line;
  });
}

/** The lines of text that people edit by hand, with its code marked however far that is indented. */
export function readLines(source: string, dialect: keyof typeof DIALECTS): Line[] {
  const lines = splitLines(source);
  const flush = lines.map(({ text }) => `${text.trim()}\n`).join('');
  for (const { type, map, content } of DIALECTS[dialect].parse(flush, { dialect })) {
    if (!map || !type.endsWith('fence')) continue;
    const closing = content.split('\n').length;
    for (const [at, line] of lines.slice(...map).entries())
      line.code = type === 'gherkin-fence' ? type : at === 0 ? 'opens' : at === closing ? 'closes' : 'inside';
  }
  return lines;
}
