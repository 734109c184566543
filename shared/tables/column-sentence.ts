import type { Rule, TableContent } from '../story/table';
import { isEmpty } from './boxes';
import { describer } from './column';
import { compile, type Compiled, type CompiledRule } from './compile';
import { describeCase } from './describe-column';
import { describeClosed, isDecided, outcomeText } from './outcomes';
import { fill, outcomeWording, withArticle } from './wording';

function resultOf({ outcomes }: TableContent, rule: Rule): string {
  if (rule.closed) return `nothing is decided (${describeClosed(rule.closed)})`;
  if (!isDecided(rule)) return 'nothing is decided yet';
  const parts = outcomes.flatMap((outcome, at) => {
    const value = outcomeText(rule.then[at]);
    if (!value) return [];
    return outcome.step ? fill(outcomeWording(outcome), value) : `${withArticle(outcome.name)} is ${value}`;
  });
  return parts.join(' and ');
}

function sentenceOf(compiled: Compiled, { rule, box, state, otherwise }: CompiledRule): string {
  const { table } = compiled;
  const isRead = state !== 'unreadable' && !isEmpty(box);
  const situation = isRead ? describer(compiled).region(box).situation : describeCase(table, rule);
  const start = !situation
    ? `In ${otherwise > 0 ? 'any other' : 'every'} case`
    : `${otherwise > 0 ? 'Otherwise, when' : 'When'} ${situation}`;
  return `${start}, ${resultOf(table, rule).replace(/\.$/, '')}.`;
}

/** Each column in plain words, by its id. They say how the analysis reads the cells, not how they are spelled. */
export function columnSentences(table: TableContent): Map<string, string> {
  const compiled = compile(table);
  return new Map(compiled.rules.map((rule) => [rule.rule.id, sentenceOf(compiled, rule)]));
}

export const columnSentence = (table: TableContent, { id }: Pick<Rule, 'id'>): string =>
  columnSentences(table).get(id) ?? '';
