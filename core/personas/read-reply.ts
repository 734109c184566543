import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { Failure } from '../../shared/contract/failure';
import { withAdvice } from '../../shared/personas/chat-advice';

type Fields = Record<string, unknown>;

export function unusable(cause: string, say?: string): Failure {
  return new Failure('unusable-answer', withAdvice(`${cause} Nothing was changed.`, say));
}

export const SEND_AGAIN =
  'Send the whole answer again as one JSON object in a code block, in the shape that I gave you.';

const OPENING = /\{\s*["“](?:story|request|reply|ba|tester|technician|blind-spot|repairs)["”]\s*:/g;
// A reply has one object, or a few if the chat thought aloud.
const MOST_OBJECTS = 50;
const DEEPEST = 50;

/** Where the object that opens at `start` closes. Undefined if it never does. */
function endOf(text: string, start: number): number | undefined {
  let [depth, inString] = [0, false];
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (inString && character === '\\') at++;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === '{' || character === '[') && ++depth > DEEPEST)
      throw unusable('The reply is nested too deeply to be an answer.', SEND_AGAIN);
    else if (!inString && (character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  return undefined;
}

function fieldsIn(text: string, start: number, end: number | undefined): Fields | Failure {
  const errors: ParseError[] = [];
  // A page copies indentation as no-break spaces, and chats put real line breaks into a scenario.
  const json = text.slice(start, end).replace(/^[ \u00a0]+/gm, (indent) => ' '.repeat(indent.length));
  const escaped = json.replace(/"(?:[^"\\]|\\.)*"/gs, (string) =>
    string.replace(/\r?\n/g, '\\n').replaceAll('\t', '\\t'),
  );
  const fields = parse(escaped, errors, { allowTrailingComma: true }) as Fields;
  const [error] = errors;
  if (!error) return fields;
  if (end === undefined && !/\}\s*(?:```[^{}]*)?$/.test(json.slice(-2000))) return cutOff();
  if (error.offset >= escaped.replace(/\s*(?:```[^{}]*)?$/, '').length) return cutOff();
  const near = escaped.slice(Math.max(0, error.offset - 40), error.offset + 20).replace(/\s+/g, ' ');
  return unusable(
    `The reply is not valid JSON (${printParseErrorCode(error.error)}) near: ${near.trim()}.`,
    `${SEND_AGAIN} Use straight quotation marks, and escape those inside a text.`,
  );
}

function cutOff(): Failure {
  return unusable(
    'The reply is cut off before its end. If the chat shows more, copy all of it.',
    'Your answer was cut off. Send the whole JSON object again from its start, shorter, and without the empty fields.',
  );
}

/** The JSON object in what a chat wrote, among any prose and code fences. Of several it is the last, as a chat corrects itself. */
export function readReply(text: string): Fields {
  if (!text.trim()) throw unusable('The reply is empty.');
  let [found, from, objects]: [Fields | Failure | undefined, number, number] = [undefined, 0, 0];
  for (const { index } of text.matchAll(OPENING)) {
    if (index < from) continue;
    if (++objects > MOST_OBJECTS) throw unusable('The reply holds many answers, not one.', SEND_AGAIN);
    const end = endOf(text, index);
    found = fieldsIn(text, index, end);
    from = end ?? index;
  }
  if (found instanceof Failure) throw found;
  if (found) return found;
  const cause = /\{\s*"/.test(text)
    ? 'The reply’s JSON is not in the shape that the request asks for.'
    : 'The reply holds no JSON object.';
  throw unusable(cause, SEND_AGAIN);
}
