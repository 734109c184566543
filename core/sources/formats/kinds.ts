import { withUnixLineEndings } from '../../../shared/text/decode-text';
import { sha256 } from '../../files/sha256';

export const PICTURE = /\.(png|jpe?g|gif|webp)$/i;
export const TRANSCRIPT = /\.(vtt|srt)$/i;
/** Kinds whose text has to be taken out of them. */
export const CONVERTED = /\.(pdf|docx?|xlsx?|vtt|srt)$/i;

/** It leaves out line endings where git may change them. */
export function digestOfDocument(bytes: Buffer, file: string): string {
  return sha256(TRANSCRIPT.test(file) ? withUnixLineEndings(bytes.toString('latin1')) : bytes).slice(0, 16);
}
