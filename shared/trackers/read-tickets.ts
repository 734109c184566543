import { z } from 'zod';
import { Failure } from '../contract/failure';
import type { Backlog, BacklogEntry } from '../import/entry';
import { readGitHub } from '../import/read-github';
import { readRows } from '../import/read-rows';
import { ticketSchema } from '../story/ticket';
import { withUnixLineEndings } from '../text/decode-text';

export const TICKETS_FORMAT = 'amigos-tickets';

/** A ticket as its tracker's own export has it, so that both give the same draft and find the same story. */
const exportedSchema = z.union([
  z.object({ row: z.record(z.string(), z.string()) }),
  z.object({ issue: z.record(z.string(), z.unknown()) }),
]);
export type Exported = z.infer<typeof exportedSchema>;

const ticketsFileSchema = z.object({
  format: z.literal(TICKETS_FORMAT),
  tickets: z.array(
    z.object({
      ticket: ticketSchema,
      exported: exportedSchema,
      sources: z.array(z.object({ name: z.string(), base64: z.base64() })),
    }),
  ),
  notes: z.array(z.string()),
});

/** What a pull gives. It is imported as any other file is. */
export type TicketsFile = z.infer<typeof ticketsFileSchema>;

export function isTicketsFile(text: string): boolean {
  return new RegExp(`^\\s*\\{\\s*"format"\\s*:\\s*"${TICKETS_FORMAT}"`).test(text);
}

function parseTickets(text: string, file: string): TicketsFile {
  try {
    return ticketsFileSchema.parse(JSON.parse(text));
  } catch {
    throw new Failure('invalid-file', 'These tickets are damaged or cut short. Pull them again.', { file });
  }
}

function entryOf(exported: Exported, file: string): BacklogEntry | undefined {
  if ('issue' in exported) return readGitHub(JSON.stringify(exported.issue), file).entries[0];
  const rows = [Object.keys(exported.row), Object.values(exported.row).map(withUnixLineEndings)];
  return readRows([{ rows: rows.map((cells, at) => ({ line: at + 1, cells })) }], file, {}).entries[0];
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

export function readTickets(text: string, file: string): Backlog {
  const { tickets, notes } = parseTickets(text, file);
  const entries = tickets.flatMap(({ ticket, exported, sources }, at) => {
    try {
      const entry = entryOf(exported, file);
      const attached = sources.map(({ name, base64 }) => ({ name, content: bytesOf(base64) }));
      if (entry) return { ...entry, line: at + 1, ticket, sources: attached };
      notes.push(`${ticket.key} has no title or description and is left out.`);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      notes.push(`${ticket.key}: ${error.message.replace('Nothing was imported.', 'It is left out.')}`);
    }
    return [];
  });
  return { format: 'tickets', entries, notes: notes.map((message) => ({ message })) };
}
