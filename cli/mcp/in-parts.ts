import { z } from 'zod';
import { Failure } from '../../shared/contract/failure';
import { tool, type Tool } from './tool';

/** Agents cut a long result, or show their model only its start. Copilot does so from 20 KB. */
export const PART_BYTES = 18_000;

/** A line, or as much of one as fits in a part at four bytes a character. */
const PIECE = new RegExp(`[^\\n]{1,${PART_BYTES / 4 - 1}}\\n?|\\n`, 'gu');

function partsOf(text: string): string[] {
  const parts: string[] = [];
  let part = '';
  for (const [piece] of text.matchAll(PIECE)) {
    if (Buffer.byteLength(part + piece) > PART_BYTES) {
      parts.push(part);
      part = '';
    }
    part += piece;
  }
  return [...parts, part];
}

/** Gives a story's long result in parts. They are all cut from the first call's text, so an edit cannot come between them. */
export function inParts(whole: Tool): Tool {
  const kept = new Map<unknown, string[]>();
  return tool({
    ...whole,
    input: whole.input.extend({
      part: z.number().int().min(1).default(1).describe('A long result comes in parts, and names the next'),
    }),
    async run({ part: asked, ...input }, context) {
      const part = Number(asked);
      if (part === 1) {
        kept.delete(input.story);
        const result = await whole.run(input, context);
        if (typeof result !== 'string' || Buffer.byteLength(result) <= PART_BYTES) return result;
        kept.set(input.story, partsOf(result));
      }
      const parts = kept.get(input.story) ?? [];
      const text = parts[part - 1];
      if (text === undefined)
        throw new Failure('invalid-input', `There is no part ${part} to read. Start with part 1.`);
      const next =
        part < parts.length
          ? `Before you act on it, call ${whole.name} with the same story and part ${part + 1}.`
          : 'That is all.';
      return `${text}\n[Part ${part} of ${parts.length}. ${next}]`;
    },
  });
}
