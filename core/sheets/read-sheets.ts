import { Failure } from '../../shared/contract/failure';
import { decodeText } from '../../shared/text/decode-text';
import type { Sheet } from './sheet';

const MAX_MEGABYTES = 50;

const startsWith = (bytes: Uint8Array, ...magic: number[]): boolean =>
  magic.every((byte, at) => bytes[at] === byte);

/** Goes by content, since people rename files. */
export function isWorkbook(bytes: Uint8Array): boolean {
  return startsWith(bytes, 0x50, 0x4b, 3, 4) || startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0);
}

export function refuseOversized(bytes: Uint8Array, file: string): void {
  if (bytes.length > MAX_MEGABYTES * 2 ** 20)
    throw new Failure('too-large', `This file is larger than ${MAX_MEGABYTES} MB. Split it.`, { file });
}

/** Reads CSV, TSV or xlsx as rows of text: one sheet for delimited text, each visible one for a workbook. */
export async function readSheets(bytes: Uint8Array, file: string): Promise<Sheet[]> {
  refuseOversized(bytes, file);
  if (isWorkbook(bytes)) return (await import('./read-workbook')).readWorkbook(bytes, file);
  const { text } = decodeText(bytes);
  if (text.includes('\0'))
    throw new Failure('invalid-file', 'This is neither text nor an xlsx workbook.', { file });
  return [(await import('./read-delimited')).readDelimited(text, file)];
}
