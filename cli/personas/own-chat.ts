import { statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Input } from '../../shared/api/commands';
import { Failure } from '../../shared/contract/failure';
import { refuseLargeFile } from '../../shared/import/limits';
import { OWN_CHAT } from '../../shared/story/models';
import { decodeText } from '../../shared/text/decode-text';
import { call, note, readUpload, type Report } from '../host/action';
import { roundJson, roundText } from './output';

/** Standard output holds the request alone, so that it can be piped. */
export async function printRequest(input: Input<'personas.ask'>): Promise<Report> {
  const { story } = input;
  const asked = await call('personas.ask', input);
  for (const picture of asked.pictures) note(`Attach this picture to the chat by hand: ${picture}`);
  note(
    asked.request === null
      ? 'No persona has anything to do. Add --again to ask all the same.'
      : `Give the request to any chat, then take in its reply with “amigos refine ${story} --answer FILE”.`,
  );
  return { json: { story, ...asked }, text: asked.request ?? '' };
}

export async function readReply(file: string): Promise<string> {
  if (file !== '-') {
    refuseLargeFile(file, statSync(file, { throwIfNoEntry: false })?.size ?? 0);
    return decodeText(Buffer.from(readUpload(file).base64, 'base64')).text;
  }
  if (process.stdin.isTTY)
    throw new Failure(
      'usage',
      'Pipe the reply in, or save it in a file and name that. A terminal cuts long lines.',
    );
  return decodeText(await buffer(process.stdin)).text;
}

export async function takeReply(story: string, text: string, name?: string): Promise<Report> {
  const reviewer = name ?? (await call('personas.status', {})).settings.chat ?? OWN_CHAT;
  const { followUp, ...round } = await call('personas.answer', { story, text, reviewer });
  const parts = [
    round.turns.length > 0 ? await roundText(round) : 'That reply was taken in before. Nothing was changed.',
    followUp &&
      `The reply had faults. Send this to the same chat, and take in its reply with --answer too:\n\n${followUp}`,
  ];
  return { json: { ...roundJson(round), followUp }, text: parts.filter(Boolean).join('\n\n') };
}
