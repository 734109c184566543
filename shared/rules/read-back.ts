import { restatesClaim } from '../basis/column-claims';
import { Present } from '../basis/changes';
import type { Story } from '../story/story';
import type { Rule, Table } from '../story/table';
import { columnSentences } from '../tables/column-sentence';
import { isDecided } from '../tables/outcomes';

/** A claim beside what the table makes of it. */
export interface ReadBack {
  claim: string;
  text: string;
  /** A person answered in the table, and the claim was written from that: there is no translation to check. */
  isAnswer: boolean;
  columns: { number: number; sentence: string }[];
  /** Why the translation deserves a second look. */
  doubt?: string;
}

const numbersIn = (text: string): string[] =>
  (text.match(/\d+(?:[.,]\d+)*/g) ?? []).map((number) => number.replace(/[.,]00?$/, '').replace(/\D/g, ''));

/** A threshold that a model did not copy from the claim. It may be right, as 14 is for “two weeks”. */
function strayNumber(rules: Rule[], said: string): string | undefined {
  const known = new Set(numbersIn(said));
  const cells = rules.flatMap(({ when, origin }) => (origin && origin.kind !== 'proposed' ? [] : when));
  const stray = cells.find((cell) =>
    numbersIn(cell).some((number) => Number(number) !== 0 && !known.has(number)),
  );
  return stray && `The claim does not have the number in “${stray}”. Check it.`;
}

export function readBack(story: Story, table: Table): ReadBack[] {
  const sentences = columnSentences(table);
  const changes = new Present(story).changesUnder(table);
  const ids = new Set(table.rules.flatMap((rule) => (isDecided(rule) && rule.claim) || []));
  return [...ids].flatMap((id): ReadBack | [] => {
    const rules = table.rules.filter(({ claim }) => claim === id);
    const change = changes.find(({ was }) => was.id === id);
    const text = story.claims.find((claim) => claim.id === id)?.text ?? change?.was.text;
    if (text === undefined) return [];
    const isAnswer = !rules.some((rule) => restatesClaim(table, rule));
    const changed =
      change && (change.now ? `It was made when the claim said “${change.was.text}”` : 'The claim is gone.');
    return {
      ...{ claim: id, text, isAnswer },
      columns: rules.map((rule) => ({
        number: table.rules.indexOf(rule) + 1,
        sentence: sentences.get(rule.id) ?? '',
      })),
      doubt: changed ?? (table.state === 'proposed' ? strayNumber(rules, text) : undefined),
    };
  });
}
