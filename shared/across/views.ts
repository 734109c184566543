import type { FailureData } from '../contract/failure';
import type { ConditionType, Table } from '../story/table';
import { isDecided } from '../tables/outcomes';
import { membersByStory, type Contradiction, type Found } from './contradictions';
import type { Names, Naming } from './names';
import type { NewValues } from './new-values';
import { overruledScenarios, type Overruled } from './overruled';
import { precedencesIn, type Precedence } from './precedence';
import { refOf, type TableRef } from './story-table';
import type { Subject } from './subject';
import type { Term } from './vocabulary';

export interface DecisionCondition {
  name: string;
  type: ConditionType;
  /** Those that the tables name. */
  values: string[];
}

/** One outcome, across the backlog. */
export interface DecisionView {
  key: string;
  name: string;
  otherNames: string[];
  conditions: DecisionCondition[];
  /** `outcome` is the place of this outcome in the table, and `columns` counts the decided ones. */
  tables: (TableRef & { outcome: number; columns: number; content?: Table })[];
  contradictions: Contradiction[];
  precedences: Precedence[];
  overruled: Overruled[];
  leftOut: string[];
}

export interface Decisions {
  decisions: DecisionView[];
  newValues: NewValues[];
  unreadable: FailureData[];
}

/** What one story has to do with the others. In each contradiction it is the first party. */
export interface StoryAcross extends Found {
  /** Its outcomes that other stories decide too. */
  shared: { key: string; name: string; stories: number }[];
  /** What its own tables lack, and what others lack of its values. */
  newValues: NewValues[];
  /** Its own scenarios that give way, and those that give way to it. */
  overruled: Overruled[];
}

export interface Vocabulary {
  terms: Term[];
  namings: Naming[];
  lookAlikes: [string, string][];
  unreadable: FailureData[];
}

function conditionsOf({ members }: Subject, names: Names): DecisionCondition[] {
  const conditions = new Map<string, DecisionCondition>();
  for (const { keys, placed, compiled } of members) {
    compiled.table.conditions.forEach(({ name, type }, at) => {
      const axis = placed[at]?.axis;
      const key = keys[at]?.trim() ?? '';
      if (!axis || conditions.has(key)) return;
      const values = type === 'boolean' ? ['Yes', 'No'] : axis.kind === 'named' ? axis.values : [];
      const joint = axis.kind === 'ordered' ? axis.type : axis.open ? 'text' : type;
      conditions.set(key, { name: names.preferred(name), type: joint, values });
    });
  }
  return [...conditions.values()];
}

export function decisionView(
  subject: Subject,
  names: Names,
  found: Found[],
  withTables: boolean,
): DecisionView {
  const { key, name, members } = subject;
  return {
    ...{ key, name, otherNames: names.keyOf(name) === key ? names.synonymsOf(name).slice(1) : [] },
    conditions: conditionsOf(subject, names),
    tables: members.map(({ source, outcome }) => ({
      ...refOf(source),
      ...{ outcome, columns: source.table.rules.filter(isDecided).length },
      ...(withTables && { content: source.table }),
    })),
    contradictions: found.flatMap(({ contradictions }) => contradictions),
    precedences: membersByStory(subject).size > 1 ? precedencesIn(subject, names) : [],
    overruled: overruledScenarios(subject, names),
    leftOut: [...new Set(found.flatMap(({ leftOut }) => leftOut))],
  };
}
