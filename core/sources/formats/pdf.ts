// unpdf is held at 1.6: 1.9 needs Node 22.
import { extractText, getDocumentProxy } from 'unpdf';
import { Failure } from '../../../shared/contract/failure';
import { FILE_LIMITS } from '../../../shared/sources/limits';

const NO_TEXT = '(No text on this page. It may be a scan.)';

async function pagesOf(bytes: Uint8Array, file: string): Promise<string[]> {
  let lacksText = false;
  // The library asks for the character maps that it lacks, and then drops the text in those fonts without a word.
  class BinaryDataFactory {
    fetch({ kind }: { kind: string }): never {
      lacksText ||= kind === 'cMapUrl';
      throw new Error('Not bundled.');
    }
  }
  // The library takes over the array that it is given, and would print its warnings among a command's output.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), {
    verbosity: 0,
    isEvalSupported: false,
    BinaryDataFactory,
  });
  try {
    if (pdf.numPages > FILE_LIMITS.pages)
      throw new Failure('too-large', `This PDF has more than the limit of ${FILE_LIMITS.pages} pages.`, {
        file,
      });
    const pages = (await extractText(pdf, { mergePages: false })).text.map((text) => text.trim());
    if (!lacksText) return pages;
    throw new Failure(
      'invalid-file',
      'This PDF has Chinese, Japanese or Korean text in a font that cannot be read here. Paste its text, or attach its pages as pictures.',
      { file },
    );
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** The text of each page, under a heading with its number. */
export async function pdfToMarkdown(bytes: Uint8Array, file: string): Promise<string> {
  const refuse = (message: string): Failure => new Failure('invalid-file', message, { file });
  const pages = await pagesOf(bytes, file).catch((error: unknown) => {
    const { name } = error as Error;
    if (name === 'PasswordException') throw refuse('This PDF needs a password. Save a copy without one.');
    throw /Exception$|^FormatError$/.test(name) ? refuse('This PDF is damaged or cut short.') : error;
  });
  if (!pages.some(Boolean))
    throw refuse('This PDF has no text, so it is probably a scan. Attach its pages as pictures instead.');
  return pages.map((text, at) => `## Page ${at + 1}\n\n${text || NO_TEXT}`).join('\n\n');
}
