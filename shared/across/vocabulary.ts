import type { ConditionType } from '../story/table';
import { isDecided, outcomeText } from '../tables/outcomes';
import { fold } from '../tables/read-cell';
import { stemsOf } from '../text/words';
import { compiledOf } from './join';
import { kindOf } from './joint-axes';
import { isGeneral, nameKey, type Names } from './names';
import { outcomeValue } from './outcome-value';
import { isAccepted, type StoryTable } from './story-table';

/** A condition or an outcome, as the accepted tables use it. */
export interface Term {
  key: string;
  role: 'condition' | 'outcome';
  name: string;
  otherNames: string[];
  /** Of a condition. There are several where the tables differ. */
  types: ConditionType[];
  values: string[];
  stories: string[];
}

interface Use {
  role: Term['role'];
  name: string;
  type?: ConditionType;
  values: string[];
}

function usesIn({ table }: StoryTable): Use[] {
  const decided = table.rules.filter(isDecided);
  return [
    ...compiledOf(table).axes.map((axis): Use => {
      const { name, type } = axis.condition;
      return {
        role: 'condition',
        name,
        type,
        values: axis.kind === 'named' && type !== 'boolean' ? axis.values : [],
      };
    }),
    ...table.outcomes.flatMap(({ name, values = [] }, at): Use | [] =>
      isGeneral(name)
        ? []
        : {
            role: 'outcome',
            name,
            values: [...values, ...decided.map(({ then }) => then[at])].map(outcomeText).filter(Boolean),
          },
    ),
  ];
}

/** The most used first. */
export function termsOf(tables: StoryTable[], names: Names): Term[] {
  const terms = new Map<
    string,
    { use: Use; types: Set<ConditionType>; values: Map<string, string>; stories: Set<string> }
  >();
  for (const source of tables.filter(isAccepted)) {
    for (const use of usesIn(source)) {
      const key = `${use.role} ${names.keyOf(use.name)}`;
      const term = terms.get(key) ?? {
        use,
        types: new Set(),
        values: new Map<string, string>(),
        stories: new Set(),
      };
      terms.set(key, term);
      term.stories.add(source.story.id);
      if (use.type) term.types.add(use.type);
      for (const value of use.values) {
        const { key: meaning, unit = '' } = use.type ? { key: fold(value) } : outcomeValue(value);
        const spelling = `${meaning} ${unit}`;
        if (!term.values.has(spelling)) term.values.set(spelling, value);
      }
    }
  }
  return [...terms.values()]
    .map(({ use: { role, name }, types, values, stories }) => ({
      ...{
        key: names.keyOf(name),
        role,
        name: names.preferred(name),
        otherNames: names.synonymsOf(name).slice(1),
      },
      ...{ types: [...types], values: [...values.values()], stories: [...stories] },
    }))
    .sort((a, b) => b.stories.length - a.stories.length || a.name.localeCompare(b.name));
}

const MOST_LOOK_ALIKES = 20;
const MOST_COMPARED = 400;

/** Pairs to ask the owner about: all the words of one name are in the other, or two conditions list the same values. */
export function lookAlikes(terms: Term[], names: Names): [string, string][] {
  const compared = terms
    .filter(({ name }) => !isGeneral(name))
    .slice(0, MOST_COMPARED)
    .map((term) => ({
      ...term,
      kind: term.types.map(kindOf)[0],
      words: [...stemsOf(nameKey(term.name))],
      list:
        term.role === 'condition' && term.values.length > 1 ? term.values.map(fold).sort().join('\n') : '',
    }));
  const within = (a: string[], b: string[]): boolean => a.length > 0 && a.every((word) => b.includes(word));
  const pairs: [string, string][] = [];
  for (const [at, one] of compared.entries()) {
    for (const other of compared.slice(at + 1)) {
      if (one.role !== other.role || one.kind !== other.kind) continue;
      const isAlike =
        within(one.words, other.words) ||
        within(other.words, one.words) ||
        (one.list && one.list === other.list);
      // A story that uses both names means two things by them.
      if (
        !isAlike ||
        one.stories.some((id) => other.stories.includes(id)) ||
        names.keptApart(one.name, other.name)
      )
        continue;
      if (pairs.push([one.name, other.name]) === MOST_LOOK_ALIKES) return pairs;
    }
  }
  return pairs;
}

const SHOWN_VALUES = 12;

/** One line, such as “Tier (enum): gold, silver. Also called Level.” */
export function describeTerm({ name, types, values, otherNames }: Term): string {
  const shown = [...values.slice(0, SHOWN_VALUES), ...(values.length > SHOWN_VALUES ? ['…'] : [])];
  const kind = types.length > 0 ? ` (${types.join(' or ')})` : '';
  const also = otherNames.length > 0 ? `. Also called ${otherNames.join(', ')}` : '';
  return `${name}${kind}${shown.length > 0 ? `: ${shown.join(', ')}` : ''}${also}`.replace(/\s+/g, ' ');
}
