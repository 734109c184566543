import { unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { Failure } from '../../../shared/contract/failure';
import { htmlToMarkdown } from '../../../shared/import/html-to-markdown';

const MAX_UNPACKED_MEGABYTES = 30;

function unpackedText(bytes: Uint8Array): number {
  let size = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/.test(name)) size += originalSize;
      return false;
    },
  });
  return size;
}

/** A .docx file's headings, paragraphs, lists and tables. A picture leaves only its description. */
export async function wordToMarkdown(bytes: Uint8Array, file: string): Promise<string> {
  const refuse = (message: string): Failure => new Failure('invalid-file', message, { file });
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf)
    throw refuse('This is an old .doc file, or one with a password. Save it as plain .docx.');
  let html: string;
  try {
    if (unpackedText(bytes) > MAX_UNPACKED_MEGABYTES * 2 ** 20)
      throw new Failure(
        'too-large',
        `This document unpacks to more than ${MAX_UNPACKED_MEGABYTES} MB of text.`,
        { file },
      );
    const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
    html = (await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, { convertImage })).value;
  } catch (error) {
    throw error instanceof Failure ? error : refuse('This Word file is damaged or cut short.');
  }
  return htmlToMarkdown(html, { file });
}
