import type { Picture } from '../../shared/sources/source';

/** Some servers drop a picture without a word, so the model is asked to tell. */
export function captionOf({ file }: Picture): string {
  return `The picture ${JSON.stringify(file)} follows. If you cannot see it, say so, and do not guess what it shows.`;
}

export function describePicture({ file, mediaType, base64 }: Picture): string {
  return `${file} (${mediaType}, ${Math.ceil(Buffer.byteLength(base64, 'base64') / 1000).toLocaleString('en')} kB)`;
}
