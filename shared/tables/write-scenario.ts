import { keywordsFor } from '../gherkin/keywords';
import { tableLines } from '../gherkin/print';
import { printSketch, stepsFrom } from '../gherkin/sketch';
import { covers } from './atoms';
import { side } from './boxes';
import { casesOf } from './cases';
import { describer, distinctNames } from './column';
import type { Compiled, CompiledRule } from './compile';
import type { Value } from './describe-atoms';
import { printNumber } from './literals';
import { describeOutcomes, outcomeText } from './outcomes';
import { actionWording, conditionWording, fill, inSentence, outcomeWording, type Wording } from './wording';

// gherkin-lint's default limit for the name of a scenario.
const NAME_LENGTH = 70;

export function valueInStep(value: Value, { choice }: Wording): string {
  if (typeof value === 'boolean') return (choice ?? ['yes', 'no'])[value ? 0 : 1] ?? '';
  return typeof value === 'number' ? printNumber(value) : value.replace(/\s+/g, ' ');
}

/** The longest way to say the rule that still fits. */
function nameOf(compiled: Compiled, { rule, box, otherwise }: CompiledRule): string {
  const { table, space, axes } = compiled;
  const { situation, cells } = describer(compiled).region(box);
  const outcome = describeOutcomes(table, rule.then);
  const isWord = table.outcomes.length > 1 || /^(?!true$|false$)\p{L}{4}/iu.test(outcome);
  const lead = isWord ? outcome : `${table.outcomes[0]?.name} ${outcome}`;
  const values = table.conditions.flatMap(({ name, type }, at) => {
    if (covers(side(box, at), side(space, at))) return [];
    const fact = inSentence(name);
    if (table.ofClaims && axes[at]?.kind === 'ordered') return `${fact} ${cells[at]}`;
    if (type !== 'boolean') return cells[at] ?? '';
    return cells[at] === 'Yes' ? fact : fact.includes(' ') ? `${fact}: no` : `not ${fact}`;
  });
  const rest = otherwise > 0 || !situation ? ' in any other case' : '';
  const ways = situation
    ? [` when ${situation}`, ` when ${situation.replace(/\bthe /g, '')}`, ` for ${values.join(', ')}`]
    : [''];
  const names = ways.map((way) => `${lead}${way}${rest}`.replace(/\s+/g, ' ').replace(/<(?=\S)/g, '< '));
  const name = names.find(({ length }) => length <= NAME_LENGTH) ?? names.at(-1) ?? '';
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** A decided rule as a scenario, or as an outline with a row for each boundary. Undefined when nothing reaches the rule. */
export function writeScenario(compiled: Compiled, rule: CompiledRule, language: string): string | undefined {
  const cases = rule.state === 'decided' ? casesOf(compiled, rule) : [];
  if (cases.length === 0) return undefined;
  const { table } = compiled;
  const wordings = table.conditions.map(conditionWording);
  const headings = distinctNames(
    table.conditions.map(({ name }, at) => {
      // Other tables have approved scenarios under these headings, which a change would amend.
      const choice = table.ofClaims ? undefined : wordings[at]?.choice?.join(' or ');
      return { name: (choice ?? name).replace(/[<>|\\?\s]+/g, ' ').trim() || 'value' };
    }),
  );
  const givens = wordings.map((wording, at) => {
    const values = cases.map((row) => valueInStep(row[at] ?? '', wording));
    const varies = new Set(values).size > 1;
    return {
      heading: headings[at] ?? '',
      values,
      varies,
      acts: wording.acts,
      text: fill(wording, varies ? `<${headings[at]}>` : (values[0] ?? '')),
    };
  });
  const thens = table.outcomes.flatMap((outcome, at) => {
    const value = outcomeText(rule.rule.then[at]);
    return value ? fill(outcomeWording(outcome), value) : [];
  });
  const actions = givens.flatMap(({ text, acts }) => (acts ? text : []));
  const varying = givens.filter(({ varies }) => varies);
  const rows = [
    varying.map(({ heading }) => heading),
    ...cases.map((_, row) => varying.map(({ values }) => values[row] ?? '')),
  ];
  // Not the usual keyword: French tables have "Et que" in approved scenarios, which another word would amend.
  const [and] = keywordsFor(language, 'and');
  const steps = stepsFrom({
    given: givens.flatMap(({ text, acts }) => (acts ? [] : text)),
    when: actions.length > 0 && !table.action ? actions : [...actions, actionWording(table)],
    then: thens,
  }).map((step) => ({ ...step, keyword: and }));
  const examples = varying.length > 0 ? [{ name: '', rows: tableLines(rows) }] : [];
  return printSketch({ name: nameOf(compiled, rule), steps, examples }, language);
}
