import { z } from 'zod';
import { stampSchema } from '../story/item';
import { fold, tidy } from '../tables/read-cell';

/** The same for names that differ only in case, spacing, an article or a closing mark. */
export function nameKey(name: string): string {
  return tidy(fold(name).replace(/[_-]/g, ' '))
    .replace(/ ?[?:]$/, '')
    .replace(/^(the|an?) /, '');
}

const GENERAL = new Set(
  `action, answer, behavior, behaviour, consequence, decision, effect, error, error message, expectation, expected,
  expected behavior, expected behaviour, expected outcome, expected output, expected result, message, outcome, output,
  reason, response, result, state, status, then, type, value, verdict, what happens, what should happen,
  allowed, accepted, approved, eligible, valid, aktion, ergebnis, resultaat, resultado, résultat, risultato`.split(
    /,\s+/,
  ),
);

/** A heading that could stand above any table, and so says nothing about what is decided. */
export function isGeneral(name: string): boolean {
  const word = nameKey(name).replace(/ ?\d+$/, '');
  return word === '' || GENERAL.has(word) || GENERAL.has(word.replace(/s$/, ''));
}

const nameSchema = z.string().trim().min(1, 'a name cannot be empty').max(200);

/** What a person said of two names. Where they are the same thing, the first is the one to use. */
export const namingSchema = z.object({
  names: z.tuple([nameSchema, nameSchema]),
  same: z.boolean(),
  ...stampSchema.shape,
});
export type Naming = z.infer<typeof namingSchema>;

export const pairKey = (names: readonly string[]): string => names.map(nameKey).sort().join('\n');

/** Which names mean one thing. Of two words on the same pair the later counts, and “not the same” outweighs a chain of “same”. */
export class Names {
  readonly namings: Naming[];
  private readonly groups = new Map<string, string[]>();

  constructor(all: Naming[] = []) {
    const inOrder = [...all].sort((a, b) => a.at.localeCompare(b.at));
    this.namings = [...new Map(inOrder.map((naming) => [pairKey(naming.names), naming])).values()];
    for (const { names, same } of this.namings) {
      if (!same || this.keyOf(names[0]) === this.keyOf(names[1]) || this.keptApart(...names)) continue;
      const group = names.flatMap((name) => this.synonymsOf(name));
      for (const name of group) this.groups.set(nameKey(name), group);
    }
  }

  /** All names for this thing, the one to use first. */
  synonymsOf(name: string): string[] {
    return this.groups.get(nameKey(name)) ?? [name];
  }

  preferred(name: string): string {
    return this.synonymsOf(name)[0] ?? name;
  }

  keyOf(name: string): string {
    return nameKey(this.preferred(name));
  }

  /** The word that keeps these two from being one thing, if there is one. */
  keptApart(one: string, other: string): Naming | undefined {
    const pair = pairKey([this.preferred(one), this.preferred(other)]);
    return this.namings.find(
      ({ names, same }) => !same && pairKey(names.map((name) => this.preferred(name))) === pair,
    );
  }
}
