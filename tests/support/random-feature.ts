import fc from 'fast-check';

const word = fc.constantFrom('a', 'b', 'ü', '<x>', '"1"', '@no', '#1', 'a|b', '\\', '日本');
const words = fc.array(word, { minLength: 1, maxLength: 3 }).map((all) => `w ${all.join(' ')}`);
const tags = fc.uniqueArray(fc.constantFrom('@a', '@b', '@skip'), { maxLength: 2 });
const cell = fc.constantFrom('', '1', 'x', '<x>', 'a\\|b', '\\\\', 'a\\nb', 'two words');
const rows = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 3 });
const docLine = fc.constantFrom(
  '',
  '  ',
  'text',
  '  in',
  '# no comment',
  'Scenario: no',
  '@no',
  '| no |',
  '<x> ',
);
const step = fc.record({
  kind: fc.constantFrom('given', 'when', 'then', 'and'),
  text: words,
  table: fc.option(rows, { freq: 2, nil: undefined }),
  doc: fc.option(
    fc.record({ type: fc.constantFrom('', 'json'), lines: fc.array(docLine, { maxLength: 3 }) }),
    { freq: 2, nil: undefined },
  ),
});
const heading = { name: words, prose: fc.array(words, { maxLength: 2 }) };
const steps = fc.array(step, { maxLength: 3 });
const scenario = fc.record({
  ...heading,
  tags,
  steps,
  examples: fc.array(fc.record({ ...heading, tags, rows }), { maxLength: 2 }),
});
const parent = {
  ...heading,
  tags,
  background: fc.option(fc.record({ ...heading, steps }), { nil: undefined }),
  scenarios: fc.array(scenario, { minLength: 1, maxLength: 3 }),
};

/** A feature as data. */
export const randomFeature = fc.record({
  ...parent,
  language: fc.constantFrom('en', 'en', 'fr', 'ja', 'ru', 'no', 'em', 'ar'),
  rules: fc.array(fc.record(parent), { maxLength: 2 }),
});

/** The choices of a layout, consumed in turn. */
export const randomLayout = fc.array(fc.nat(11), { minLength: 30, maxLength: 30 });

/** Prints a feature. `choices` decide all that should not count; `id` gives the id tag of the feature or a scenario. */
export function printFeature(feature, dialects, choices = [0], id = () => undefined) {
  let turn = 0;
  const pick = (...options) => options[choices[turn++ % choices.length] % options.length];
  const turned = (items) => pick(items, [...items].reverse());
  const keyword = (part) => dialects[feature.language][part].at(-1);
  const indent = () => pick('', '  ', '\t', '       ');
  const line = (text) => [...pick([], [], [''], ['  # note'], [' \t']), indent() + text + pick('', ' ')];
  const tagLines = (node) => {
    const all = turned([...(node.tags ?? []), ...(id(node) ? [id(node)] : [])]);
    return pick([all.join(' ')], all)
      .filter(Boolean)
      .flatMap(line);
  };
  const head = (part, node) => [
    ...tagLines(node),
    ...line(`${keyword(part)}:${pick(' ', '   ')}${node.name}`),
    ...node.prose.flatMap(line),
  ];
  const table = (all) =>
    all.flatMap((row) =>
      line(`|${row.map((one) => pick(' ', '', '   ') + one + pick(' ', '  ')).join('|')}|`),
    );
  const docString = ({ type, lines }) => {
    const [margin, fence] = [indent(), pick('"""', '```')];
    return [fence + type, ...lines, fence].map((text) => text && margin + text);
  };
  const stepLines = ({ steps: all }) =>
    all.flatMap(({ kind, text, table: cells, doc }) => [
      ...line(keyword(kind) + text),
      ...table(cells ?? []),
      ...(doc ? docString(doc) : []),
    ]);
  const body = ({ background, scenarios }) => [
    ...(background ? [...head('background', background), ...stepLines(background)] : []),
    ...turned(scenarios).flatMap((one) => [
      ...head(one.examples.length > 0 ? 'scenarioOutline' : 'scenario', one),
      ...stepLines(one),
      ...one.examples.flatMap((examples) => [
        ...head('examples', examples),
        ...table([['x', 'y'], ...examples.rows]),
      ]),
    ]),
  ];
  const lines = [
    `# language: ${feature.language}`,
    ...head('feature', feature),
    ...body(feature),
    ...turned(feature.rules).flatMap((rule) => [...head('rule', rule), ...body(rule)]),
  ];
  const ending = pick('\n', '\r\n');
  return pick('', '\uFEFF') + lines.join(ending) + pick(ending, '');
}
