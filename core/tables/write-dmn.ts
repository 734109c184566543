import { Failure } from '../../shared/contract/failure';
import type { Condition, TableContent } from '../../shared/story/table';
import { covers } from '../../shared/tables/atoms';
import { buildAxis, type Axis } from '../../shared/tables/axis';
import { isEmpty, side, type Box } from '../../shared/tables/boxes';
import { distinctNames } from '../../shared/tables/column';
import {
  compile,
  hidingRules,
  prevails,
  type Compiled,
  type CompiledRule,
} from '../../shared/tables/compile';
import { describeAtoms } from '../../shared/tables/describe-atoms';
import { digest } from '../../shared/tables/digest';
import { findGaps } from '../../shared/tables/find-gaps';
import { readBoolean, unquote } from '../../shared/tables/literals';
import { mergeBoxes } from '../../shared/tables/merge-boxes';
import { describeClosed, isDecided, outcomeKey, outcomeText } from '../../shared/tables/outcomes';
import { FEEL_MARK } from '../../shared/tables/read-cell';
import { element, NOT_XML, XML_HEAD, xmlText } from '../sheets/write-xml';

const MOST_PIECES = 5000;

const feel = (tag: string, text: string | undefined): string =>
  text === undefined ? '' : element(tag, {}, element('text', {}, xmlText(text)));

/** A name that every engine takes for one variable. */
function variableNames(items: { name: string }[]): string[] {
  const plain = items.map(({ name }) => ({
    name: (name.match(/[\p{L}\p{N}]+/gu)?.join('_') ?? 'Value').replace(
      /^(?=\p{N}|(if|in|for|not|and|or|some|every|true|false|null|date|time|duration)$)/u,
      '_',
    ),
  }));
  return distinctNames(plain).map((name) => name.replace(' ', '__'));
}

function typeOf(axis: Axis): string {
  if (axis.kind === 'named') return axis.condition.type === 'boolean' ? 'boolean' : 'string';
  if (axis.type === 'date' || axis.type === 'time') return axis.type;
  const usual = axis.scale.literal(axis.scale.usual);
  if (!usual.startsWith('duration')) return 'number';
  return axis.scale.grain ? 'years and months duration' : 'days and time duration';
}

function allowedValues(axis: Axis): string | undefined {
  const { condition } = axis;
  if (condition.type === 'boolean') return undefined;
  if (axis.kind === 'named' && !axis.open) return axis.values.map((value) => JSON.stringify(value)).join(',');
  const { domain = '' } = condition;
  if (domain.startsWith(FEEL_MARK)) return domain.slice(FEEL_MARK.length);
  const unbounded = buildAxis({ name: condition.name, type: condition.type }, [domain]);
  const atoms = unbounded.readings.get(domain)?.atoms ?? [];
  return covers(atoms, unbounded.all) ? undefined : describeAtoms(unbounded, atoms).feel;
}

/** FEEL has no “otherwise”, so a rule is written as the pieces that are really left to it. */
function piecesOf(compiled: Compiled, rule: CompiledRule): Box[] {
  if (isEmpty(rule.box)) return [];
  if (rule.otherwise === 0) return [rule.box];
  const budget = { steps: 1_000_000 };
  const taken = hidingRules(compiled, rule).filter(
    (other) => other.otherwise < rule.otherwise && prevails(compiled, other, rule),
  );
  const { boxes, complete } = findGaps(
    rule.box,
    taken.map(({ box }) => box),
    compiled.unbroken,
    budget,
    MOST_PIECES,
  );
  if (complete) return mergeBoxes(boxes, compiled.unbroken, budget);
  throw new Failure(
    'too-large',
    `In DMN, “otherwise” in rule ${rule.at + 1} of “${compiled.table.name}” would take too many rules. Save it as xlsx or CSV.`,
  );
}

interface Output {
  typeRef: string;
  literal(cell: string): string;
}

function outputOf({ outcomes, rules }: TableContent, at: number): Output {
  const cells = rules.filter(isDecided).map(({ then }) => then[at]?.trim() ?? '');
  const texts = [...cells, ...(outcomes[at]?.values ?? [])].filter(Boolean);
  if (texts.length > 0 && texts.every((text) => /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)))
    return { typeRef: 'number', literal: String };
  if (texts.length > 0 && texts.every((text) => /^(yes|no|true|false)$/i.test(text)))
    return { typeRef: 'boolean', literal: (cell) => String(readBoolean(cell)) };
  // “Retry” and “retry” are one outcome here, and would be two for an engine.
  const spellings = new Map(texts.toReversed().map((text) => [outcomeKey(text), outcomeText(text)]));
  return {
    typeRef: 'string',
    literal: (cell) => JSON.stringify(unquote(cell) ?? spellings.get(outcomeKey(cell)) ?? cell),
  };
}

/** What DMN has no place for: the cells as they were written, whole numbers, and the wording of steps. */
function keptCopy({ name, hitPolicy, conditions, outcomes, rules, action }: TableContent): string {
  const written = rules.map(({ when, then, closed }, at) => ({ id: `rule${at + 1}`, when, then, closed }));
  const json = JSON.stringify({ name, hitPolicy, conditions, outcomes, action, rules: written });
  const safe = json.replace(NOT_XML, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return element('extensionElements', {}, element('amigos:written', {}, xmlText(safe)));
}

const lines = (indent: string, parts: string[]): string =>
  `${parts
    .filter(Boolean)
    .map((part) => `\n${indent}  ${part}`)
    .join('')}\n${indent}`;

function decisionTable(compiled: Compiled, id: string, inputs: string[]): string {
  const { table, axes } = compiled;
  const outputs = table.outcomes.map((_, at) => outputOf(table, at));
  const names = variableNames(table.outcomes);
  const rules = compiled.rules.flatMap((each) =>
    piecesOf(compiled, each).map((box, piece) => {
      const { when, then, closed } = each.rule;
      const entry = (axis: Axis, at: number): string =>
        when[at]?.startsWith(FEEL_MARK)
          ? when[at].slice(FEEL_MARK.length)
          : describeAtoms(axis, side(box, at)).feel;
      const result = ({ literal }: Output, at: number): string =>
        isDecided(each.rule) && then[at]?.trim() ? literal(then[at].trim()) : 'null';
      const parts = [
        closed ? element('description', {}, xmlText(describeClosed(closed))) : '',
        ...axes.map((axis, at) => feel('inputEntry', entry(axis, at))),
        ...outputs.map((output, at) => feel('outputEntry', result(output, at))),
      ];
      return element('rule', { id: `${id}_rule${each.at + 1}_${piece + 1}` }, lines('      ', parts));
    }),
  );
  const heads = [
    ...axes.map((axis, at) =>
      element(
        'input',
        { id: `${id}_input${at + 1}`, label: axis.condition.name },
        element('inputExpression', { typeRef: typeOf(axis) }, element('text', {}, xmlText(inputs[at] ?? ''))),
        feel('inputValues', allowedValues(axis)),
      ),
    ),
    ...table.outcomes.map(({ name, values }, at) => {
      const { typeRef, literal } = outputs[at] as Output;
      const attributes = { id: `${id}_output${at + 1}`, label: name, name: names[at], typeRef };
      return element(
        'output',
        attributes,
        feel('outputValues', values?.length ? values.map(literal).join(',') : undefined),
      );
    }),
  ];
  const hitPolicy = table.hitPolicy.toUpperCase().replace('-', ' ');
  return element('decisionTable', { id: `${id}_table`, hitPolicy }, lines('    ', [...heads, ...rules]));
}

function compiledForDmn(table: TableContent): Compiled {
  const compiled = compile(table);
  const isFeel = (rule: number | null, { name, domain }: Condition, at: number, condition: string): boolean =>
    name === condition && Boolean((rule ? table.rules[rule - 1]?.when[at] : domain)?.startsWith(FEEL_MARK));
  const problem = compiled.problems.find(
    ({ rule, condition }) => !table.conditions.some((each, at) => isFeel(rule, each, at, condition)),
  );
  if (problem)
    throw new Failure(
      'invalid-input',
      `“${table.name}” cannot be saved as DMN until every cell can be read. ${problem.message}`,
    );
  return compiled;
}

/** A DMN 1.3 model with one decision for each table. */
export function writeDmn(tables: TableContent[]): string {
  const inputData = new Map<string, string>();
  const names = distinctNames(tables);
  const decisions = tables.map((table, at) => {
    const [id, inputs, compiled] = [
      `decision${at + 1}`,
      variableNames(table.conditions),
      compiledForDmn(table),
    ];
    const requirements = compiled.axes.map((axis, place) => {
      const name = inputs[place] ?? '';
      const href = `input_${digest(name)}`;
      if (!inputData.has(name))
        inputData.set(
          name,
          element('inputData', { id: href, name }, element('variable', { name, typeRef: typeOf(axis) })),
        );
      return element('informationRequirement', {}, element('requiredInput', { href: `#${href}` }));
    });
    const parts = [
      keptCopy(table),
      element('variable', { name: names[at] }),
      ...requirements,
      decisionTable(compiled, id, inputs),
    ];
    return element('decision', { id, name: names[at] }, lines('  ', parts));
  });
  const attributes = {
    xmlns: 'https://www.omg.org/spec/DMN/20191111/MODEL/',
    'xmlns:amigos': 'urn:three-amigos:dmn',
    id: 'definitions',
    name: names[0],
    namespace: `urn:three-amigos:${digest(names.join('\n'))}`,
    exporter: 'Three Amigos',
  };
  return `${XML_HEAD}${element('definitions', attributes, lines('', [...decisions, ...inputData.values()]))}\n`;
}
