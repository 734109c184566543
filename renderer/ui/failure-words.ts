import { describeFailure, describePlace, type FailureData } from '../../shared/contract/failure';
import { inAppWords } from './app-words';

/** How core names a field of a command's input, such as “edits.0.text: ”. */
const FIELD = /(?:^|; )(?:[\w.]+\.)?([a-z]\w*)(?:\.\d+)*: /;

function causeInWords(field: string, cause: string): string {
  const words = field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const subject = field === 'text' || field === 'input' ? 'This' : `The ${words}`;
  if (cause.startsWith('needs ')) return `${subject} ${cause}.`;
  if (/^Too small: expected string to have >=1 /.test(cause)) return `${subject} needs some text.`;
  const most = /^Too big: expected string to have <=(\d+) /.exec(cause)?.[1];
  if (most) return `${subject} can have at most ${Number(most).toLocaleString('en')} characters.`;
  // The schema library's own messages start with a capital, and do not say what they are about.
  if (/^[A-Z]/.test(cause)) return `${subject} cannot be used. ${cause}.`;
  return `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`;
}

/** A failure's message for the page, where nobody knows the names of a command's fields. */
export function messageOf({ code, message }: FailureData): string {
  const [before, ...parts] = message.split(FIELD);
  if (code !== 'invalid-input' || before || parts.length === 0) return inAppWords(message);
  const causes = parts.flatMap((field, at) => (at % 2 ? [] : causeInWords(field, parts[at + 1] ?? '')));
  return [...new Set(causes)].join(' ');
}

/** What went wrong comes first, and then where. */
export function failureWords(failure: FailureData): { text: string; detail?: string } {
  if (failure.code === 'invalid-file' && failure.place)
    return { text: 'A file cannot be read until it is mended.', detail: describeFailure(failure) };
  return { text: messageOf(failure), detail: failure.place && describePlace(failure.place) };
}
