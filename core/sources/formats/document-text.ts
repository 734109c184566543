import { Failure } from '../../../shared/contract/failure';
import { blocks, tableLines } from '../../../shared/markdown/print';
import { FILE_LIMITS } from '../../../shared/sources/limits';
import { decodeText, withUnixLineEndings } from '../../../shared/text/decode-text';
import { readSheets } from '../../sheets/read-sheets';
import { TRANSCRIPT } from './kinds';

// A long sheet is sent in parts, so each part repeats the headings.
const PART = 600;

function inParts([head = [], ...rows]: string[][]): string[] {
  const [heading = '', divider = '', ...lines] = tableLines([head, ...rows]);
  const top = `${heading}\n${divider}`;
  const parts = [top];
  for (const line of lines) {
    const last = parts.pop() ?? top;
    const isFull = rows.length > 40 && last !== top && last.length + line.length > PART;
    parts.push(...(isFull ? [last, `${top}\n${line}`] : [`${last}\n${line}`]));
  }
  return parts;
}

/** Titles and remarks above a table are text, so that its true headings are the ones repeated. */
function sheetBlocks(rows: string[][]): string[] {
  const filled = (cells: string[]): string[] => cells.filter((cell) => cell.trim());
  const top = Math.max(
    0,
    rows.findIndex((cells) => filled(cells).length > 1),
  );
  return [...rows.slice(0, top).flatMap(filled), ...inParts(rows.slice(top))];
}

async function workbookToMarkdown(bytes: Uint8Array, file: string): Promise<string> {
  const sheets = (await readSheets(bytes, file)).filter(({ rows }) => rows.length > 0);
  return sheets
    .map(({ name, rows }) =>
      blocks(name && `## ${name}`, sheetBlocks(rows.map(({ cells }) => cells)).join('\n\n')),
    )
    .join('\n\n');
}

async function textIn(bytes: Uint8Array, file: string): Promise<string> {
  if (/\.pdf$/i.test(file)) return (await import('./pdf')).pdfToMarkdown(bytes, file);
  if (/\.docx?$/i.test(file)) return (await import('./word')).wordToMarkdown(bytes, file);
  if (/\.xlsx?$/i.test(file)) return workbookToMarkdown(bytes, file);
  const text = withUnixLineEndings(decodeText(bytes).text);
  if (text.includes('\0') || text.startsWith('%PDF-')) {
    const message =
      'This kind of file cannot be read. Use a picture (PNG, JPEG, GIF, WebP), or a .pdf, .docx, .xlsx, .vtt or text file.';
    throw new Failure('invalid-file', message, { file });
  }
  return (TRANSCRIPT.test(file) && (await import('./transcript')).transcriptToText(text)) || text;
}

/** A document as the text that the personas read. Each kind's library is loaded when it is first needed. */
export async function documentText(bytes: Uint8Array, file: string): Promise<string> {
  const text = bytes.length > 0 ? await textIn(bytes, file) : '';
  if (!text.trim()) throw new Failure('invalid-file', 'This file has no text in it.', { file });
  if (text.length > FILE_LIMITS.characters) {
    const limit = FILE_LIMITS.characters.toLocaleString('en');
    throw new Failure('too-large', `This file holds more than the limit of ${limit} characters.`, { file });
  }
  return text;
}
