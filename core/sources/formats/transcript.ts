import { Parser } from 'htmlparser2';

const TIMING = /^((?:\d+:)?\d\d?:\d\d?)(?:[.,]\d+)?\s*-->/;
// One speaker's cues are joined up to about a paragraph, so that a sentence that spans two can be quoted.
const PARAGRAPH = 500;

function spoken(cue: string): string {
  let text = '';
  new Parser({ ontext: (part) => void (text += part) }).end(cue.replace(/<\d[\d:.]*>/g, ''));
  return text.replace(/\s+/g, ' ').trim();
}

/** A file that was edited by hand has blank lines within a cue, or none between two. */
function cuesIn(source: string): { time: string; lines: string[] }[] {
  const cues: ReturnType<typeof cuesIn> = [];
  for (const block of source.split(/\n\s*\n/)) {
    if (/^\s*(?:NOTE|STYLE|REGION)\b/.test(block) && !block.includes('-->')) continue;
    const lines = block.split('\n').map((line) => line.trim());
    for (const [at, line] of lines.entries()) {
      const time = TIMING.exec(line)?.[1];
      const isId = TIMING.test(lines[at + 1] ?? '') && (at === 0 || /^\d+$/.test(line));
      if (time) cues.push({ time, lines: [] });
      else if (!isId) cues.at(-1)?.lines.push(line);
    }
  }
  return cues;
}

/** WebVTT or SubRip as paragraphs, each with its time and speaker. */
export function transcriptToText(source: string): string {
  const turns: { time: string; speaker?: string; words: string }[] = [];
  for (const { time, lines } of cuesIn(source)) {
    for (const voice of lines.join(' ').split(/(?=<v[ .])/)) {
      const tagged = /^<v(?:\.\S+)? ([^>]+)>/.exec(voice)?.[1];
      const said = spoken(voice);
      // Teams tags a speaker, and Zoom writes the name in front.
      const [prefix = '', written] = (tagged ? null : /^([^:.!?]{1,40}): /.exec(said)) ?? [];
      const [speaker, words, last] = [tagged ?? written, said.slice(prefix.length), turns.at(-1)];
      if (!words) continue;
      const goesOn = last && last.words.length < (/[.!?]$/.test(last.words) ? PARAGRAPH : 2 * PARAGRAPH);
      if (goesOn && last.speaker === speaker) last.words += ` ${words}`;
      else turns.push({ time, speaker, words });
    }
  }
  return turns
    .map(({ time, speaker, words }) => `[${time}] ${speaker ? `${speaker}: ` : ''}${words}`)
    .join('\n\n');
}
