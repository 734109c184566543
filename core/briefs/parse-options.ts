import type { BriefOption } from '../../shared/briefs/brief';
import { Failure } from '../../shared/contract/failure';
import type { Line } from '../../shared/markdown/lines';
import { plainText } from '../../shared/markdown/print';

const BOX = /^\s*(?:[-*+]\s*)?\[([^\]]{0,3})\](?![(:[])\s*(.*)$/;
const NUMBER = /^(?:\*\*|__)?(?:option\s+)?(\d{1,3})\\?[.:)](?:\*\*|__)?\s*(.*)$/i;
const BOXLESS = /^\s*(?:[-*+]\s*)?(?:\[.{0,3}|.{0,3}\])?\s*\*\*\d+\.\*\*/;
const LABEL = /^\s*(?:[-*+]\s+)?[*_]*(consequence|why|because|reason)[*_]*:[*_]*\s*(.*)$/i;

export interface ParsedOptions {
  options: BriefOption[];
  /** The line of each option's box, by its number. */
  boxes: Map<number, number>;
  /** Lines that belong to no option. */
  extra: Line[];
}

function refuse(message: string, file: string, { number }: Line): never {
  throw new Failure('invalid-file', message, { file, line: number });
}

/** A box without a number is somebody's own to-do, unless it is ticked and might be meant as an answer. */
function optionAt(line: Line, file: string): BriefOption | undefined {
  const [, mark, rest = ''] = BOX.exec(line.text) ?? [];
  if (mark === undefined) {
    if (BOXLESS.test(line.text)) refuse('This option has lost its box. Start it with “- [ ]”.', file, line);
    return undefined;
  }
  const ticked = /^[x✓✔✅☑]\ufe0f?$/iu.test(mark.trim());
  const [, number, text = ''] = NUMBER.exec(rest) ?? [];
  if (!number) {
    if (ticked) refuse('This ticked option has no number. Write it as “- [x] **3.** …”.', file, line);
    return undefined;
  }
  if (mark.trim() && !ticked) refuse(`“[${mark}]” is not a tick. Write “[x]” or “[ ]”.`, file, line);
  return { number: Number(number), text, consequence: '', ticked };
}

/** Reads “Options considered”. An option is known by its number, wherever it stands. */
export function parseOptions(lines: Line[], file: string): ParsedOptions {
  const parsed: ParsedOptions = { options: [], boxes: new Map(), extra: [] };
  let option: BriefOption | undefined;
  // An editor may have wrapped a long line; the rest of it is indented.
  let continues: 'text' | 'consequence' | 'why' | undefined;
  let code: { indent: RegExp; lines: string[] } | undefined;

  for (const line of lines) {
    const next = line.code ? undefined : optionAt(line, file);
    const [, label, said = ''] = (line.code ? null : LABEL.exec(line.text)) ?? [];
    if (next) {
      if (parsed.boxes.has(next.number)) refuse(`There are two options ${next.number}.`, file, line);
      parsed.boxes.set(next.number, line.number);
      parsed.options.push((option = next));
      continues = 'text';
    } else if (option && line.code === 'opens' && !option.gherkin && /gherkin\s*$/i.test(line.text)) {
      code = { indent: new RegExp(`^\\s{0,${line.text.search(/\S/)}}`), lines: [] };
    } else if (option && code) {
      if (line.code === 'inside') code.lines.push(line.text.replace(code.indent, ''));
      else [option.gherkin, code, continues] = [code.lines.join('\n'), undefined, undefined];
    } else if (option && label) {
      continues = label.toLowerCase() === 'consequence' ? 'consequence' : 'why';
      option[continues] = `${option[continues] ?? ''} ${said}`;
    } else if (option && continues && !line.code && /^\s+[^\s>*+-]/.test(line.text)) {
      option[continues] = `${option[continues]} ${line.text}`;
    } else {
      continues = undefined;
      parsed.extra.push(line);
    }
  }
  for (const each of parsed.options) {
    each.text = plainText(each.text);
    each.consequence = plainText(each.consequence);
    each.why &&= plainText(each.why);
  }
  parsed.options.sort((a, b) => a.number - b.number);
  return parsed;
}

/** Refuses a tick that was moved out of its section, where it would go unnoticed. */
export function refuseStrayTicks(lines: Line[], file: string): void {
  const stray = lines.find(
    ({ text, code }) => !code && /^\s*[-*+]\s*\[\s*x\s*\]\s*\*\*\d+\.\*\*/i.test(text),
  );
  if (stray) refuse('This ticked option stands outside “Options considered”. Move it there.', file, stray);
}
