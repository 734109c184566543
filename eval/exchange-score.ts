import { itemsOf } from '../shared/story/story';
import type { Gap } from './cases';
import type { Exchanged } from './exchange';
import type { Planted } from './repository-cases';
import { finds, inventedAsStated, letters, type Raised } from './score';

const ASKED: Raised['kind'][] = ['question', 'table-gap', 'table-conflict'];

const matches = (point: Gap, { text }: Raised): boolean => finds(point, { kind: 'question', text });
const askedIn = ({ progress }: Exchanged): Raised[] =>
  progress.raised.filter(({ kind }) => ASKED.includes(kind));
const plainIn = ({ plain = [] }: Exchanged): Raised[] => plain.map((text) => ({ kind: 'question', text }));
const offeredIn = (one: Exchanged): Raised[] => [
  ...askedIn(one),
  ...one.progress.raised.filter(({ kind }) => kind === 'default'),
];
const against = ({ contradictions, clashes }: Planted): Gap[] => [...contradictions, ...clashes];

/** Quotations that are stored as a source's, and are not in its file. */
function inventedAsCited({ story, files }: Exchanged): string[] {
  const origins = [
    ...itemsOf(story).map(({ origin }) => origin),
    ...story.questions.map((one) => one.resolution?.source),
  ];
  return [
    ...origins.flatMap((origin) => (origin?.kind === 'cited' ? origin : [])),
    ...story.questions.flatMap(({ contradicts = [] }) => contradicts),
  ].flatMap(({ file, quote }) => (letters(files[file] ?? '').includes(letters(quote)) ? [] : quote));
}

export const inventionsIn = (one: Exchanged): string[] => [
  ...inventedAsStated(one.story),
  ...inventedAsCited(one),
];

/** By the key's patterns alone. */
export function summariseExchanges(all: Exchanged[]): Record<string, string> {
  const found = (points: (planted: Planted) => Gap[], raised: (one: Exchanged) => Raised[]): string => {
    const hits = all.flatMap((one) =>
      points(one.planted).map((point) => raised(one).some((each) => matches(point, each))),
    );
    return `${hits.filter(Boolean).length} of ${hits.length}`;
  };
  const needless = (raised: (one: Exchanged) => Raised[]): string => {
    const hits = all.flatMap((one) =>
      raised(one).map((each) => one.planted.settled.some((point) => matches(point, each))),
    );
    return `${hits.filter(Boolean).length} of ${hits.length}`;
  };
  const spread = (of: (one: Exchanged) => number): string => {
    const counts = all.map(of).sort((a, b) => a - b);
    return `median ${counts[Math.floor(counts.length / 2)]}, at most ${counts.at(-1)}`;
  };
  const byCode = (one: Exchanged): Raised[] => askedIn(one).filter(({ kind }) => kind !== 'question');
  const quoting = (one: Exchanged): Raised[] =>
    one.story.questions.flatMap(({ text, says = '', contradicts = [] }): Raised | [] =>
      contradicts.length > 0
        ? { kind: 'question', text: [text, says, ...contradicts.map(({ quote }) => quote)].join(' ') }
        : [],
    );
  const withRules = all.filter(({ planted }) => planted.table);
  return {
    'Gaps found': found(({ gaps }) => gaps, offeredIn),
    '  of them asked, not as a default': found(({ gaps }) => gaps, askedIn),
    '  by the one-line prompt': found(({ gaps }) => gaps, plainIn),
    'Questions a story, from the personas': spread((one) => askedIn(one).length - byCode(one).length),
    '  from the tables': spread((one) => byCode(one).length),
    'Contradictions and clashes found': found(against, quoting),
    'Questions that a source answers': needless(askedIn),
    '  of the one-line prompt': needless(plainIn),
    'Decisions to the lock': spread(({ progress }) => progress.decisions.length),
    Rounds: spread(({ progress }) => progress.rounds),
    Locked: `${all.filter(({ progress }) => progress.end === 'locked').length} of ${all.length}`,
    'Invented and stored as stated or cited': `${all.flatMap(inventionsIn).length}`,
    'Rule-heavy stories with a table': `${withRules.filter(({ story }) => story.tables.length > 0).length} of ${withRules.length}`,
    'Boundary gaps found by code': found(({ gaps }) => gaps.filter(({ boundary }) => boundary), byCode),
  };
}

/** All that was planted beside all that was raised, for judging by reading. */
export function describeExchange(one: Exchanged): string {
  const { name, planted, progress, plain = [] } = one;
  const { table, ...points } = planted;
  const section = (title: string, lines: string[]): string[] => [
    '',
    `${title}:`,
    ...lines.map((line) => `- ${line}`),
  ];
  return [
    `# ${name}: ${progress.end ?? 'under way'}, ${progress.rounds} rounds, ${progress.decisions.length} decisions`,
    ...section(
      'Planted',
      Object.entries(points).flatMap(([kind, some]) => some.map(({ like }) => `${kind}: ${like}`)),
    ),
    ...section(
      'Raised',
      progress.raised.map(({ kind, text }) => `${kind}: ${text}`),
    ),
    ...section('Invented', inventionsIn(one)),
    ...section('The one-line prompt', plain),
  ].join('\n');
}
