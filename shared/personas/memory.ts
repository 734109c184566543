import { parseScenario } from '../gherkin/parse-scenario';
import { seatSchema, type Seat } from '../story/personas';
import { itemsOf, type Story, type StoryItem } from '../story/story';
import { seatOf, type Turn } from '../story/turn';
import { wordsIn } from '../text/quotable-text';

/** FNV-1a. It tells texts apart and proves nothing. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

// Quoted text, a table cell or an address: an example may be about its very spelling.
const VALUE = /["“][^"”\n]*["”]|\|[^|\n]*[^|\s]|[\w.+-]{1,64}@\w+(?:[.-]\w+)*/g;

/** What an item says, without its name, layout or punctuation. */
export function meaningKey(item: StoryItem, language: string): string {
  const words = (...texts: string[]): string => wordsIn(texts.join('\n')).join(' ');
  if ('parts' in item) return words(...item.parts.map(({ capability }) => capability).sort());
  if ('rules' in item) {
    const cells = item.rules.flatMap(({ when, then }) => [...when, ...then]);
    return words(...item.conditions.map(({ name }) => name), ...cells);
  }
  if ('background' in item) return words(item.claim ?? '', item.background);
  if ('text' in item) return words('part' in item ? item.part : '', item.text);
  const firstStep = parseScenario(item.gherkin, language).scenario?.steps[0]?.location.line ?? 2;
  const steps = item.gherkin
    .split('\n')
    .slice(firstStep - 2)
    .join('\n');
  const values = steps.match(VALUE) ?? [];
  return [words(steps), ...values.map((value) => value.replace(/^[|\s]+|[“”"]/g, ''))].join('\n');
}

const FILLER = new Set(
  'a an the is are be been do does should shall will would must can it its that this of to what which'.split(
    ' ',
  ),
);
const DECISIVE = /^(?:-?\d.*|[<>=≤≥≠]|no|not|t|never|cannot|without|before|after|above|below|over|under)$/;

/** The same thing in nearly the same words. Another number or a negation makes it another thing. */
export function alike(one: string, other: string): boolean {
  const meaning = (text: string): Set<string> =>
    new Set(
      wordsIn(text).flatMap((word) =>
        FILLER.has(word) ? [] : word.replace(/(?<=...)(?:e?s|ed|e|ing)$/, ''),
      ),
    );
  const [a, b] = [meaning(one), meaning(other)];
  const all = [...new Set([...a, ...b])];
  const differing = all.filter((word) => !a.has(word) || !b.has(word));
  return (
    all.length > 0 && differing.length <= all.length / 5 && !differing.some((word) => DECISIVE.test(word))
  );
}

export function turnsOf(story: Story, seat: Seat): Turn[] {
  return story.conversation.filter((turn) => seatOf(turn) === seat);
}

/**
 * Digests of what is worth another look by a seat: the draft, what people wrote, and what the seats ahead of it added.
 * A plain Accept or Reject is not among them, so deciding proposals never breeds new ones.
 */
export function stateFor(story: Story, seat: Seat): NonNullable<Turn['saw']> {
  const written = itemsOf(story).flatMap((item) => [
    item.origin.kind === 'answered' || item.origin.kind === 'cited' ? meaningKey(item, story.language) : '',
    item.state === 'rejected' && !item.follows && !('revises' in item && item.revises)
      ? item.decided?.why
      : '',
    'options' in item && item.resolution ? `${item.id} ${item.resolution.kind} ${item.resolution.text}` : '',
    ...('rules' in item ? item.rules.map((rule) => rule.origin && JSON.stringify(rule)) : []),
  ]);
  const ahead = seatSchema.options.slice(0, seatSchema.options.indexOf(seat));
  const added = ahead.flatMap((other) => turnsOf(story, other).flatMap(({ items }) => items));
  return {
    draft: digest(wordsIn(story.draft).join(' ')),
    decisions: digest([...written, ...added].filter(Boolean).join('\n')),
  };
}

/** This reviewer has seen the story as it is now, in this seat. */
export function isUpToDate(story: Story, seat: Seat, reviewer: string): boolean {
  const last = turnsOf(story, seat).findLast((turn) => turn.reviewer === reviewer)?.saw;
  const now = stateFor(story, seat);
  return last?.draft === now.draft && last.decisions === now.decisions;
}
