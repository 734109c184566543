import { decodeText, type Encoding } from '../../shared/text/decode-text';

const MARKS: Partial<Record<Encoding, number[]>> = {
  'utf-8': [0xef, 0xbb, 0xbf],
  'utf-16le': [0xff, 0xfe],
  'utf-16be': [0xfe, 0xff],
};

function inWindows1252(text: string): Buffer | undefined {
  // A lone high byte is never UTF-8, so the decoder shows what it stands for.
  const high = Array.from({ length: 128 }, (_, at) => decodeText(Uint8Array.of(at + 128)).text);
  const bytes = [...text].map((letter) =>
    letter < '\x80' ? letter.charCodeAt(0) : high.includes(letter) ? high.indexOf(letter) + 128 : -1,
  );
  return bytes.includes(-1) ? undefined : Buffer.from(bytes);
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
