// Node 20's own TextDecoder reads windows-1252 as Latin-1, which loses the euro sign and curly quotes.
import { TextDecoder } from '@exodus/bytes/encoding-lite.js';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/**
 * The hashes of locks depend on this choice, so it is a fixed rule. Libraries either go by the BOM alone or guess from
 * statistics, and fail “reads Windows-1252 with one accent” or misread valid UTF-8.
 */
function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const head = bytes.subarray(0, 400);
  const zeros = (parity: number): number => head.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (head.includes(0)) {
    if (zeros(1) > head.length / 4 && zeros(0) < head.length / 16) return 'utf-16le';
    if (zeros(0) > head.length / 4 && zeros(1) < head.length / 16) return 'utf-16be';
  }
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return 'utf-8';
  } catch {
    return 'windows-1252';
  }
}

/** Reads text as editors and spreadsheets save it. The BOM goes; line endings stay. */
export function decodeText(bytes: Uint8Array): { text: string; encoding: Encoding } {
  const encoding = encodingOf(bytes);
  return { text: new TextDecoder(encoding).decode(bytes), encoding };
}

export function withUnixLineEndings(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
