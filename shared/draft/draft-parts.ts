import { printSketch, type Sketch } from '../gherkin/sketch';
import type { Ground } from '../story/item';
import type { Story } from '../story/story';
import type { TableContent } from '../story/table';
import { readMarkdownTables } from '../tables/read-markdown';
import { plainly } from '../text/plain-text';
import type { Passage } from './passages';
import { introductionOf, type Place } from './places';
import { readDraft, type Reading } from './read-draft';
import { standsForItself } from './read-ears';
import { sentenceCase, type StatedText, type StatementKind } from './read-statements';
import type { Section } from '../import/sections';

/** A sentence, an example or a table of the draft: the least that an item can rest on. */
export interface DraftPart {
  /** What the built-in rules take it for, if anything. */
  kind?: StatementKind | 'scenarios' | 'tables';
  /** The layout says that it is one, so it is accepted unasked. */
  marked: boolean;
  text: string;
  /** Its section and its introduction, where they bear on what it is for. */
  under?: string;
  /** The same for a person to read: the draft's own heading, where `under` has a name that outlasts its rewording. */
  shownUnder?: string;
  section?: Section;
  /** As a statement: with the words that introduce it. */
  wording: string;
  /** The heading or label of the builder's plan or record that it is in. Nobody expects that in the specification. */
  aside?: string;
  decision?: StatedText['decision'];
  sketch?: Sketch;
  table?: TableContent;
  /** The draft's own characters. */
  quote: string;
  start: number;
  end: number;
  /** Equal for parts and grounds that say the same in the same place. */
  key: string;
}

const SECTION_NAMES: Partial<Record<Section, string>> = {
  outOfScope: 'Out of scope',
  invariants: 'Invariants',
  setupNotes: 'Set-up notes',
  questions: 'Open questions',
  remarks: 'Notes',
  notes: 'Notes',
  work: 'Notes',
  steps: 'Steps to reproduce',
  unwanted: 'Not wanted',
};

// A glossary or a list of fields decides nothing.
const DESCRIBES =
  /^(?:description|definition|meaning|notes?|comments?|(?:data )?type|format|example|link|owner|author|date|estimate)$/i;

export function keyOf({ text, under = '' }: Pick<Ground, 'text' | 'under'>): string {
  return `${plainly(under)}\n${plainly(text)}`;
}

export function partGround({ text, under }: DraftPart): Ground {
  return { on: 'draft', text, ...(under && { under }) };
}

function decides({ conditions, outcomes }: TableContent): boolean {
  return (
    !outcomes.every(({ name }) => DESCRIBES.test(name)) &&
    !/^(?:field|term|attribute|file)(?: name| path)?$/i.test(conditions[0]?.name ?? '')
  );
}

/** Passages that nothing was read from. A block of code or a table is one run; a sentence is its own. */
function runsOf({ places, gherkin }: Reading, taken: Set<Passage>): Passage[][] {
  const introductions = new Set([...places.values()].flatMap(({ under }) => under));
  const runs: Passage[][] = [];
  let previous: Passage | undefined;
  for (const [passage, { text }] of places) {
    const isSaid = /[\p{L}\p{N}]/u.test(text) || passage.kind === 'code' || passage.kind === 'row';
    const isFree = isSaid && !taken.has(passage) && !gherkin.has(passage);
    const goesOn = passage.kind === 'code' || (passage.kind === 'row' && passage.after !== 'blank');
    if (isFree && goesOn && previous?.kind === passage.kind && runs.at(-1)?.at(-1) === previous)
      runs.at(-1)?.push(passage);
    else if (isFree && !introductions.has(passage)) runs.push([passage]);
    previous = passage;
  }
  return runs;
}

function partsIn(draft: string, reading: Reading): DraftPart[] {
  const { places, language } = reading;
  const taken = new Set<Passage>();
  type Fields = Pick<DraftPart, 'kind' | 'marked' | 'text' | 'sketch' | 'table' | 'decision'>;
  const part = (passages: Passage[], place: Partial<Place> | undefined, fields: Fields): DraftPart => {
    for (const passage of passages) taken.add(passage);
    const [start, end] = [passages[0]?.start ?? 0, passages.at(-1)?.end ?? 0];
    const introduction = introductionOf(place?.under ?? []);
    const { section, heading } = place ?? {};
    const name = section && SECTION_NAMES[section];
    const under = [name, introduction].filter(Boolean).join(': ');
    const label = passages[0]?.text.split(/[:：]| [–—-] /)[0];
    return {
      ...fields,
      ...(section === 'work' && { aside: heading ?? label }),
      section,
      shownUnder: [name && heading, introduction].filter(Boolean).join(': ') || undefined,
      under: under || undefined,
      wording: introduction ? `${introduction}: ${fields.text}` : fields.text,
      quote: draft.slice(start, end).trim(),
      start,
      end,
      key: keyOf({ text: fields.text, under }),
    };
  };
  const placeOf = ([first]: Passage[]): Place | undefined => first && places.get(first);

  const statements = reading.statements.map(({ kind, text, marked, decision, passages }) =>
    part(passages, { ...placeOf(passages), ...(marked && { under: [] }) }, { kind, text, marked, decision }),
  );
  const scenarios = reading.scenarios.map((sketch) => {
    const first = sketch.passages.find(({ kind }) => kind === 'item') ?? sketch.passages[0];
    const place = first && places.get(first);
    const marked = first !== undefined && standsForItself(first, place);
    const fields = { kind: 'scenarios' as const, text: printSketch(sketch, language), marked, sketch };
    return part(sketch.passages, marked ? undefined : place, fields);
  });

  const passages = [...places.keys()];
  let [from, at] = [0, 0];
  const tables = readMarkdownTables(reading.remainder).flatMap(({ table, quote }) => {
    const start = reading.remainder.indexOf(quote, from);
    from = start + quote.length;
    while ((passages[at]?.end ?? Infinity) <= start) at++;
    const first = at;
    while ((passages[at]?.start ?? Infinity) < from) at++;
    const rows = passages.slice(first, at);
    const section = placeOf(rows)?.section;
    if (!decides(table) || rows.length === 0 || section === 'work' || section === 'unwanted') return [];
    // The line that gives a table its name is a part of it.
    const caption = passages[first - 1];
    if (caption && plainly(caption.text.replace(/:$/, '')) === plainly(table.name)) taken.add(caption);
    const marked = section !== 'outOfScope';
    const place = marked ? undefined : { ...placeOf(rows), under: [] };
    return { ...part(rows, place, { kind: 'tables', text: quote, marked, table }), quote };
  });

  const rest = runsOf(reading, taken).map((run) => {
    const text = sentenceCase(run.map((passage) => places.get(passage)?.text).join('\n'));
    return part(run, placeOf(run), { text, marked: false });
  });
  return [...statements, ...scenarios, ...tables, ...rest].sort((a, b) => a.start - b.start);
}

const known = new WeakMap<Reading, DraftPart[]>();

/** Everything that the draft says besides its value clause and its headings, in order. Shared: do not change it. */
export function partsOf({ draft, language }: Pick<Story, 'draft' | 'language'>): DraftPart[] {
  const reading = readDraft(draft, language);
  const parts = known.get(reading) ?? partsIn(draft, reading);
  known.set(reading, parts);
  return parts;
}

/** A statement can be made of a sentence, a scenario of an example, and a table of a table. */
export function shapeOf(kind: string | undefined): 'scenarios' | 'tables' | 'statement' {
  return kind === 'scenarios' || kind === 'tables' ? kind : 'statement';
}

/** The headings of the builder's plan and record among `parts`, each once. */
export function asidesIn(parts: DraftPart[]): string[] {
  return [...new Set(parts.flatMap(({ aside }) => aside ?? []))];
}
