import { z } from 'zod';
import { Failure } from '../../shared/contract/failure';
import { CODE_BUDGET } from '../../shared/sources/limits';
import type { CodeRead } from '../../shared/story/source';
import { shortened } from '../../shared/text/plain-text';
import type { Tool } from '../models/client';
import type { Session } from '../session/session';
import { Code, tidyPath } from './code';
import { mayReadCode } from './code-consent';

const MOST_LINES = 200;
const LONGEST_LINE = 300;

/** A tool's answer before the budget is applied: a row for each line or name. */
interface Found {
  rows: { place: string; text: string }[];
  remark?: string;
}

async function search(code: Code, words: string, folder: string): Promise<Found> {
  const { hits, more } = await code.search(words, tidyPath(folder));
  return {
    rows: hits.map(({ file, line, quote }) => ({
      place: `${file}:${line}`,
      text: `${file}:${line}: ${shortened(quote.trim(), LONGEST_LINE)}`,
    })),
    remark: more ? 'There are more matches. Narrow the search, or read a file.' : undefined,
  };
}

function read(code: Code, file: string, from: number, to = Infinity): Found {
  const lines = code.lines(file);
  const rows = lines.slice(from - 1, Math.min(to, from - 1 + MOST_LINES)).map((line, at) => ({
    place: `${file}:${from + at}`,
    text: `${from + at}: ${line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line}`,
  }));
  return { rows, remark: rows.length < lines.length ? `The file has ${lines.length} lines.` : undefined };
}

function list(code: Code, folder: string): Found {
  const files = code.filesIn(folder);
  const depth = folder === '.' ? 1 : folder.split('/').length + 1;
  const topOf = (file: string): string => file.split(/(?<=\/)/, depth).join('');
  const names = files.length > MOST_LINES / 2 ? [...new Set(files.map(topOf))] : files;
  return {
    rows: names.slice(0, MOST_LINES).map((name) => ({ place: name, text: name })),
    remark: names.length > MOST_LINES ? `${names.length - MOST_LINES} more are left out.` : undefined,
  };
}

/** Read-only tools for one round, and the record of their use. Null unless the user has consented for this workspace. */
export async function codeTools(session: Session): Promise<{ tools: Tool[]; read(): CodeRead[] } | null> {
  if (!mayReadCode(session)) return null;
  const code = await Code.of(session.workspace);
  const record: CodeRead[] = [];
  let room = CODE_BUDGET.characters;

  async function use(
    tool: CodeRead['tool'],
    asked: string,
    find: () => Found | Promise<Found>,
  ): Promise<string> {
    const entry: CodeRead = { tool, asked, sent: [] };
    const calls = record.push(entry);
    try {
      if (!mayReadCode(session)) throw new Failure('no-consent', 'The user no longer lets the code be read.');
      const spent = new Failure(
        'over-budget',
        'The budget for reading code is spent. Answer with what you have.',
      );
      if (calls > CODE_BUDGET.calls || room <= 0) throw spent;
      const { rows, remark } = await find();
      const sent = rows.filter(({ text }) => (room -= text.length + 1) >= 0);
      const places = sent.map(({ place }) => place);
      const last = places.at(-1)?.split(':').at(-1);
      entry.sent = tool === 'read' && places.length > 1 ? [`${places[0]}-${last}`] : places;
      const end = sent.length < rows.length ? spent.message : remark;
      return (
        [...sent.map(({ text }) => text), ...(end ? [`(${end})`] : [])].join('\n') || 'Nothing was found.'
      );
    } catch (error) {
      if (error instanceof Failure) entry.refused = error.message;
      throw error;
    }
  }

  const text = z
    .string()
    .trim()
    .min(1)
    .max(300)
    .refine((given) => !/\p{Cc}/u.test(given), 'Give one line of text');
  const folder = z
    .string()
    .max(300)
    .optional()
    .describe('From the root of the repository. Left out, all of it');
  const line = z.number().int().min(1).optional();
  const tool = <Input extends z.ZodType>(
    name: string,
    description: string,
    input: Input,
    run: (input: z.output<Input>) => Promise<string>,
  ): Tool => ({ name, description, input, run: (given) => run(given as z.output<Input>) });
  const tools = [
    tool(
      'search_code',
      'Finds the lines of code that hold this exact text, in any case. It is not a pattern.',
      z.object({ text, folder }),
      ({ text, folder = '.' }) => use('search', text, () => search(code, text, folder)),
    ),
    tool(
      'read_code',
      `Reads up to ${MOST_LINES} numbered lines of a file.`,
      z.object({ file: text, from: line, to: line }),
      ({ file, from = 1, to }) => use('read', file, () => read(code, tidyPath(file), from, to)),
    ),
    tool('list_code', 'Lists the files in a folder.', z.object({ folder }), ({ folder = '.' }) =>
      use('list', folder, () => list(code, tidyPath(folder))),
    ),
  ];
  return { tools, read: () => structuredClone(record) };
}
