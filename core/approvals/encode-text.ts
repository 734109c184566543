import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { decodeText, type Encoding } from '../../shared/text/decode-text';

const MARKS: Partial<Record<Encoding, number[]>> = {
  'utf-8': [0xef, 0xbb, 0xbf],
  'utf-16le': [0xff, 0xfe],
  'utf-16be': [0xfe, 0xff],
};

function inWindows1252(text: string): Buffer | undefined {
  try {
    return Buffer.from(windows1252fromString(text));
  } catch {
    return undefined;
  }
}

/** Text in the encoding of `original`, with its byte order mark. UTF-8 where that encoding lacks a letter. */
export function encodeLike(original: Uint8Array | null, text: string): Buffer {
  const { encoding } = decodeText(original ?? new Uint8Array());
  if (encoding === 'windows-1252') return inWindows1252(text) ?? Buffer.from(text);
  const marked = MARKS[encoding]?.every((byte, at) => original?.[at] === byte) ? `\ufeff${text}` : text;
  if (encoding === 'utf-8') return Buffer.from(marked);
  const bytes = Buffer.from(marked, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}
