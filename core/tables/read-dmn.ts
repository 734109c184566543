import { Failure } from '../../shared/contract/failure';
import type { Condition, ConditionType, Outcome } from '../../shared/story/table';
import { distinctNames } from '../../shared/tables/column';
import { policyNamed } from '../../shared/tables/grid-layout';
import { outcomeText, readClosed } from '../../shared/tables/outcomes';
import type { FoundTable } from '../../shared/tables/read-grid';
import { childrenAt, readXml, type XmlElement } from '../sheets/read-xml';
import { feelCell, feelItems, typeOfFeel } from './feel-cell';

const TYPES = new Map<string, ConditionType>([
  ['boolean', 'boolean'],
  ['string', 'text'],
  ['number', 'decimal'],
  ['double', 'decimal'],
  ['integer', 'integer'],
  ['int', 'integer'],
  ['long', 'integer'],
  ['date', 'date'],
  ['time', 'time'],
  ['duration', 'duration'],
  ['daytimeduration', 'duration'],
  ['days and time duration', 'duration'],
  ['yearmonthduration', 'duration'],
  ['years and months duration', 'duration'],
]);

interface Declared {
  type?: ConditionType;
  values?: string;
}

const isText = (element: XmlElement): boolean => element.name === 'text';
const isInputEntry = (element: XmlElement): boolean => element.name === 'inputEntry';
const isOutputEntry = (element: XmlElement): boolean => element.name === 'outputEntry';

const textOf = (element: XmlElement | undefined): string => element?.children.find(isText)?.text.trim() ?? '';

const child = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  childrenAt(element, name)[0];
const named = (elements: XmlElement[], name: string | undefined): XmlElement | undefined =>
  elements.find(({ attributes }) => attributes.name === name);

const writtenCopy = (owner: XmlElement): string | undefined =>
  childrenAt(owner, 'extensionElements', 'written')[0]?.text;

/** Follows a type reference through the model's own types, and into the parts that `path` names. */
function declared(root: XmlElement, reference: string | undefined, path: string[] = []): Declared {
  const found: Declared = {};
  const parts = [...path];
  let name = reference;
  // Types can refer to each other in a circle.
  for (let hops = 0; name && hops < 50; hops++) {
    const local = name.replace(/^\w+:|^\{.*\}/, '');
    let definition = named(childrenAt(root, 'itemDefinition'), local);
    if (!definition) return parts.length > 0 ? {} : { ...found, type: TYPES.get(local.toLowerCase()) };
    while (definition && parts.length > 0 && child(definition, 'itemComponent'))
      definition = named(childrenAt(definition, 'itemComponent'), parts.shift());
    found.values ||=
      textOf(child(definition, 'allowedValues')) || textOf(child(definition, 'typeConstraint'));
    name = child(definition, 'typeRef')?.text.trim();
  }
  return found;
}

function conditionOf(input: XmlElement, cells: string[], root: XmlElement, owner: XmlElement): Condition {
  const expression = child(input, 'inputExpression');
  const [head, ...path] = textOf(expression)
    .split('.')
    .map((part) => part.trim());
  const variables = [
    ...childrenAt(owner, 'encapsulatedLogic', 'formalParameter'),
    ...root.children.flatMap((element) => childrenAt(element, 'variable')),
  ];
  const own = declared(root, expression?.attributes.typeRef);
  const inherited = declared(root, named(variables, head)?.attributes.typeRef, path);
  const values = textOf(child(input, 'inputValues')) || own.values || inherited.values;
  const type = own.type ?? inherited.type ?? typeOfFeel([values ?? '', ...cells]);
  const name = (input.attributes.label?.trim() || textOf(expression) || 'Input').replace(/\s+/g, ' ');
  if (!values || type === 'boolean') return { name, type };
  return {
    name,
    type: type === 'text' && values.startsWith('"') ? 'enum' : type,
    domain: feelCell(values, type),
  };
}

function outcomeOf(output: XmlElement, root: XmlElement, owner: XmlElement, alone: boolean): Outcome {
  const { name, label, typeRef } = output.attributes;
  const result = child(owner, 'variable')?.attributes.typeRef;
  const values =
    textOf(child(output, 'outputValues')) ||
    declared(root, typeRef).values ||
    declared(root, result, alone || !name ? [] : [name]).values;
  const list = feelItems(values ?? '').filter((value) => !/^[<>[(\]]/.test(value));
  return {
    name: label?.trim() || name || (alone && owner.attributes.name) || 'Outcome',
    ...(list.length > 0 && { values: list.map(outcomeText) }),
  };
}

function tableOf(
  element: XmlElement,
  name: string,
  owner: XmlElement,
  root: XmlElement,
  file: string,
): FoundTable {
  const [inputs = [], outputs = [], rules = []] = ['input', 'output', 'rule'].map((tag) =>
    childrenAt(element, tag),
  );
  const entries = rules.map((rule, at) => {
    const when = rule.children.filter(isInputEntry);
    const then = rule.children.filter(isOutputEntry);
    if (when.length === inputs.length && then.length === outputs.length) return { when, then };
    const cause = `Rule ${at + 1} of “${name}” has ${when.length} input and ${then.length} output entries, but the table has ${inputs.length} and ${outputs.length}.`;
    throw new Failure('invalid-file', cause, { file, line: rule.line });
  });
  const policy = element.attributes.hitPolicy ?? 'UNIQUE';
  const hitPolicy = policyNamed(policy.replace('_', ' '));
  if (!hitPolicy)
    throw new Failure('invalid-file', `DMN has no hit policy “${policy}”.`, { file, line: element.line });

  const columns = inputs.map((input, at) => {
    const texts = entries.map(({ when }) => textOf(when[at]));
    const condition = conditionOf(input, texts, root, owner);
    const cells = new Map([...new Set(texts)].map((text) => [text, feelCell(text, condition.type)]));
    return { condition, cells: texts.map((text) => cells.get(text) ?? text) };
  });
  const isOurs = writtenCopy(owner) !== undefined;
  const names = distinctNames(columns.map(({ condition }) => condition));
  const expressions = inputs.map((input) => textOf(child(input, 'inputExpression')));
  const repeated = expressions.find((text, at) => text && expressions.indexOf(text) < at);
  const defaults = outputs.map((output) => textOf(child(output, 'defaultOutputEntry'))).filter(Boolean);
  return {
    table: {
      name,
      hitPolicy,
      conditions: columns.map(({ condition }, at) => ({ ...condition, name: names[at] ?? condition.name })),
      outcomes: outputs.map((output) => outcomeOf(output, root, owner, outputs.length === 1)),
      rules: entries.map((entry, at) => {
        const when = columns.map(({ cells }) => cells[at] ?? '');
        const then = entry.then.map(textOf);
        if (!isOurs) return { id: `rule${at + 1}`, when, then };
        // We save a rule without an outcome as null, with the reason if it is closed.
        const given = then.map((cell) => (cell === 'null' ? '' : cell));
        const reason = child(rules[at], 'description')?.text.replace(/^Deferred$/, '$&:') ?? '';
        const closed = given.some(Boolean) ? undefined : readClosed(reason);
        return { id: `rule${at + 1}`, when, then: given, ...(closed && { closed }) };
      }),
    },
    line: element.line,
    lineOf: (rule, condition) =>
      entries[rule]?.when[condition]?.line ?? inputs[condition]?.line ?? element.line,
    notes: [
      ...(defaults.length > 0
        ? [
            `Where no rule applies, the model falls back on ${defaults.join(', ')}. That does not count as a decision.`,
          ]
        : []),
      ...(repeated
        ? [`“${repeated}” is tested by two inputs, which are analysed as if they were independent.`]
        : []),
    ],
  };
}

function tablesOf(text: string, file: string): { found: FoundTable; written?: string }[] {
  const root = readXml(text.trimStart(), file);
  if (root.name !== 'definitions')
    throw new Failure('invalid-file', `This is XML, but not DMN: it starts with <${root.name}>.`, {
      file,
      line: root.line,
    });
  const within = (element: XmlElement, path: string[], owner: XmlElement): FoundTable[] => {
    if (element.name === 'decisionTable') return [tableOf(element, path.join(' / '), owner, root, file)];
    const entry = element.name === 'contextEntry' ? child(element, 'variable')?.attributes.name : undefined;
    return element.children.flatMap((inner) => within(inner, entry ? [...path, entry] : path, owner));
  };
  return root.children.flatMap((owner) =>
    within(owner, [owner.attributes.name ?? owner.attributes.id ?? 'Decision'], owner).map((found) => ({
      found,
      written: writtenCopy(owner),
    })),
  );
}

/** The decision tables of a DMN 1.1 to 1.5 model, also those inside knowledge models and contexts. */
export async function readDmn(text: string, file: string): Promise<FoundTable[]> {
  const tables = tablesOf(text, file);
  if (tables.every(({ written }) => written === undefined)) return tables.map(({ found }) => found);
  // Loaded late, since other tools' models need neither the writer nor the schemas.
  const { restoreWritten } = await import('./restore-written');
  return tables.map(({ found, written }) =>
    written === undefined ? found : restoreWritten(found, written, (dmn) => tablesOf(dmn, file)[0]?.found),
  );
}
