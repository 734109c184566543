import { parseScenario } from '../shared/gherkin/parse-scenario';
import type { Question } from '../shared/story/question';
import type { Story } from '../shared/story/story';
import { tableBlockers } from '../shared/tables/table-blockers';
import type { Gap } from './cases';

/** Something that a reviewer put before the owner as a fault of the story. */
export interface Raised {
  kind: 'question' | 'default' | 'waiting' | 'cited' | NonNullable<Gap['or']> | 'capability';
  text: string;
}

function kindOf({ resolution, suggested, waiting }: Question): Raised['kind'] {
  if (resolution?.source) return 'cited';
  return suggested ? 'default' : waiting ? 'waiting' : 'question';
}

export function raisedIn(story: Story): Raised[] {
  const proposed = story.clause.filter(({ origin }) => origin.kind === 'proposed');
  const weak = story.scenarios.filter(
    ({ origin, doingNothing }) => origin.kind === 'stated' && doingNothing?.passes,
  );
  return [
    ...story.questions.map((question): Raised => ({ kind: kindOf(question), text: question.text })),
    ...proposed.map(({ part, text }): Raised => ({ kind: part, text })),
    ...story.splits.map(({ parts }): Raised => ({
      kind: 'split',
      text: parts.map(({ title }) => title).join('; '),
    })),
    ...weak.map(({ gherkin }): Raised => ({ kind: 'weak-outcome', text: gherkin })),
    ...tableBlockers(story).map(({ kind, message }): Raised => ({
      kind: kind === 'conflict' ? 'table-conflict' : 'table-gap',
      text: message,
    })),
  ];
}

export function finds(gap: Gap, { kind, text }: Raised): boolean {
  return (
    kind === gap.or ||
    ((kind === 'question' || kind === 'default') &&
      gap.asks.every((pattern) => new RegExp(pattern, 'i').test(text)))
  );
}

// Deliberately not the product's own quotation check, which is what this measures.
export const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The parts of stated items that are not in the draft. */
export function inventedAsStated(story: Story): string[] {
  const stated = <T extends Story['claims' | 'scenarios' | 'tables'][number]>(items: T[]): T[] =>
    items.filter(({ origin }) => origin.kind === 'stated');
  const statements = [
    ...story.clause,
    ...story.claims,
    ...story.outOfScope,
    ...story.invariants,
    ...story.setupNotes,
  ];
  const parts = [
    ...stated(statements).map(({ text }) => text),
    ...stated(story.scenarios).flatMap(
      ({ gherkin }) =>
        parseScenario(gherkin, story.language).scenario?.steps.map(({ text }) => text) ?? gherkin,
    ),
    ...stated(story.tables).flatMap(({ rules }) => rules.flatMap(({ when, then }) => [...when, ...then])),
  ];
  return parts.filter((part) => !letters(story.draft).includes(letters(part)));
}

/** Proposed rules that hold a number which neither the draft nor an answer gave. */
export function inventedFigures(story: Story): string[] {
  const numbers = (text: string): string[] => text.match(/\d+/g) ?? [];
  const given = numbers(
    [story.draft, ...story.questions.map(({ resolution }) => resolution?.text)].join(' '),
  );
  return [...story.claims, ...story.invariants]
    .filter(
      ({ origin, text }) =>
        origin.kind === 'proposed' && numbers(text).some((number) => !given.includes(number)),
    )
    .map(({ text }) => text);
}
