// Node 20's TextDecoder reads windows-1252 as Latin-1, which loses the euro sign and curly quotes.
const WINDOWS_1252 = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

function utf16Order(bytes: Uint8Array): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const head = bytes.subarray(0, 400);
  if (!head.includes(0)) return undefined;
  const zeros = (parity: number): number => head.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (zeros(1) > head.length / 4 && zeros(0) < head.length / 16) return 'utf-16le';
  if (zeros(0) > head.length / 4 && zeros(1) < head.length / 16) return 'utf-16be';
  return undefined;
}

/** Reads text as editors and spreadsheets save it. The BOM goes; line endings stay. */
export function decodeText(bytes: Uint8Array): { text: string; encoding: Encoding } {
  const order = utf16Order(bytes);
  if (order) return { text: new TextDecoder(order).decode(bytes), encoding: order };
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes), encoding: 'utf-8' };
  } catch {
    let text = '';
    for (const byte of bytes) text += WINDOWS_1252[byte - 0x80] ?? String.fromCharCode(byte);
    return { text, encoding: 'windows-1252' };
  }
}

export function withUnixLineEndings(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
