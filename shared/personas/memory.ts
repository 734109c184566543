import { isReplacedByTable } from '../basis/replaced-questions';
import { parseScenario } from '../gherkin/parse-scenario';
import { decisionsOf, isInPlace } from '../story/decisions';
import { BUILT_IN, notRejected } from '../story/item';
import { seatSchema, type Seat } from '../story/personas';
import { isOpen, recommendedOption, type Question } from '../story/question';
import { clausePartSchema, itemsOf, type Story, type StoryItem } from '../story/story';
import { seatOf, type Turn } from '../story/turn';
import { describeColumn } from '../tables/describe-column';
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
  if ('text' in item) return words('part' in item ? item.part : (item.retires ?? ''), item.text);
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

export function isCitedByPersona({ resolution }: Question): boolean {
  return resolution?.byPersona === true;
}

/** What people have put into an item. A plain Accept or Reject is not in it, so deciding proposals never breeds new ones. */
function writtenIn(story: Story, item: StoryItem): string[] {
  if ('options' in item && isReplacedByTable(item)) return [];
  const isRefused = item.state === 'rejected' && !item.follows && !item.revises && !item.retires;
  const isRetired = (): boolean => story.claims.some(({ retires }) => retires === item.id);
  const resolution = 'options' in item && !isCitedByPersona(item) ? item.resolution : undefined;
  const isDefault = 'options' in item && item.suggested && resolution?.text === recommendedOption(item)?.text;
  return [
    item.origin.kind === 'answered' || item.origin.kind === 'cited' ? meaningKey(item, story.language) : '',
    isRefused && !isRetired() ? item.decided?.why : '',
    resolution && !isDefault ? `${item.id} ${resolution.kind} ${resolution.text}` : '',
    ...('rules' in item ? item.rules.map((rule) => rule.origin && JSON.stringify(rule)) : []),
  ].flatMap((entry) => entry || []);
}

/** Whether what a person does with this item gives the seat something to do. */
function concerns(story: Story, seat: Seat, item: StoryItem): boolean {
  const isOwn = item.origin.kind === 'proposed' && item.origin.persona === seat;
  const closing = 'options' in item ? item.resolution?.kind : undefined;
  const isNote = [...story.invariants, ...story.setupNotes].some((note) => note === item);
  const isExample = 'gherkin' in item || 'rules' in item;
  if (closing === 'deferred') return false;
  switch (seat) {
    case 'ba':
      return isOwn || !(isExample || isNote);
    case 'tester':
      if (!('options' in item)) return isOwn || isExample || story.claims.some((claim) => claim === item);
      return closing ? closing === 'answered' && !clausePartSchema.safeParse(item.topic).success : isOwn;
    case 'technician':
      return isOwn || isNote;
    case 'blind-spot':
      return true;
  }
}

/** Digests of the draft, of all that people and the seats ahead have added, and of the part of that which concerns this seat. */
export function stateFor(story: Story, seat: Seat): NonNullable<Turn['saw']> {
  const written = itemsOf(story).flatMap((item) => writtenIn(story, item).map((entry) => ({ item, entry })));
  const attached = (story.attachments ?? []).map(({ file, at }) => `${file} ${at}`);
  const ahead = seatSchema.options.slice(0, seatSchema.options.indexOf(seat));
  const added = ahead.flatMap((other) => turnsOf(story, other).flatMap(({ items }) => items));
  const toShow = (id: string): boolean => story.claims.some((claim) => claim.id === id && !claim.retires);
  const own = [
    ...written.flatMap(({ item, entry }) => (concerns(story, seat, item) ? entry : [])),
    ...attached,
    ...(seat === 'technician' ? [] : seat === 'tester' ? added.filter(toShow) : added),
  ];
  return {
    draft: digest(wordsIn(story.draft).join(' ')),
    decisions: digest([...written.map(({ entry }) => entry), ...attached, ...added].join('\n')),
    own: digest(own.sort().join('\n')),
  };
}

/** Nothing that concerns this seat has changed since this reviewer sat in it, or any model if none is named. */
export function isUpToDate(story: Story, seat: Seat, reviewer?: string): boolean {
  const isTheirs = (turn: Turn): boolean =>
    reviewer ? turn.reviewer === reviewer : turn.reviewer !== BUILT_IN;
  const last = turnsOf(story, seat).findLast((turn) => turn.saw && isTheirs(turn))?.saw;
  const now = stateFor(story, seat);
  if (last?.draft !== now.draft) return false;
  return last.own && reviewer !== BUILT_IN ? last.own === now.own : last.decisions === now.decisions;
}

/** The answers and columns that people decided after a model's last look, if one has had a look. */
export function unseenDecisions(story: Story): string[] {
  const since = story.conversation.findLast(({ reviewer, saw }) => reviewer !== BUILT_IN && saw?.own)?.at;
  if (!since) return [];
  const answers = decisionsOf(story).filter(
    (one) =>
      one.resolution.kind === 'answered' && one.resolution.at > since && writtenIn(story, one).length > 0,
  );
  const columns = notRejected(story.tables).flatMap((table) =>
    table.rules.flatMap((rule) =>
      rule.origin?.kind === 'answered' && rule.origin.at > since ? describeColumn(table, rule) : [],
    ),
  );
  return [
    ...answers.flatMap((one) => (isInPlace(one) ? [] : `${one.text} ${one.resolution.text}`)),
    ...columns,
  ];
}

/** The analyst found the story too vague to test, and its questions are still open. */
export function waitsForAnalyst(story: Story): boolean {
  const last = turnsOf(story, 'ba').findLast(({ reviewer, prompt }) => reviewer !== BUILT_IN && !prompt);
  return last?.tooVague === true && story.questions.some(isOpen);
}
