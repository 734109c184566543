import { Failure } from '../../../shared/contract/failure';
import { FILE_LIMITS } from '../../../shared/sources/limits';
import type { Picture } from '../../../shared/sources/source';

const STARTS: [Picture['mediaType'], RegExp][] = [
  ['image/png', /^89504e470d0a1a0a/],
  ['image/jpeg', /^ffd8ff/],
  ['image/gif', /^474946383[79]61/],
  ['image/webp', /^52494646.{8}57454250/],
];

/** Goes by content, since a model refuses a picture whose stated type is wrong. */
export function pictureType(bytes: Uint8Array): Picture['mediaType'] | undefined {
  const start = Buffer.from(bytes.subarray(0, 12)).toString('hex');
  return STARTS.find(([, pattern]) => pattern.test(start))?.[0];
}

/** Where a JPEG's headers end. They can hold a preview, with an end mark of its own. */
function afterHeaders(bytes: Buffer): number {
  let at = 2;
  while (at + 4 <= bytes.length && (bytes.readUInt16BE(at) & 0xfff0) === 0xffe0)
    at += 2 + bytes.readUInt16BE(at + 2);
  return at;
}

function isWhole(type: Picture['mediaType'], bytes: Buffer): boolean {
  if (type === 'image/png') return bytes.includes('IEND');
  if (type === 'image/jpeg') return bytes.includes(Buffer.from([0xff, 0xd9]), afterHeaders(bytes));
  return type === 'image/gif'
    ? bytes.includes(Buffer.from([0, 0x3b]))
    : bytes.readUInt32LE(4) + 8 <= bytes.length;
}

export function readPicture(content: Uint8Array, file: string): Picture {
  const bytes = Buffer.from(content);
  const mediaType = pictureType(bytes);
  if (!mediaType || !isWhole(mediaType, bytes))
    throw new Failure('invalid-file', 'This picture is damaged or cut short.', { file });
  if (bytes.length > FILE_LIMITS.pictureMegabytes * 2 ** 20) {
    const message = `This picture is larger than the limit of ${FILE_LIMITS.pictureMegabytes} MB. Crop it or save it smaller.`;
    throw new Failure('too-large', message, { file });
  }
  return { file, mediaType, base64: bytes.toString('base64') };
}
