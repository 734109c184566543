import { dialects } from '@cucumber/gherkin';
import type { Feature, FeatureChild, Rule, Step } from '@cucumber/messages';
import type { Copy, PlainStep } from './mutants';

function escapeCell(value: string): string {
  return value.replace(/[\\|]/g, '\\$&').replaceAll('\n', '\\n');
}

function stepLines({ keyword, text, table = [], docString }: PlainStep): string[] {
  // A line break can come from an Examples cell, and would end the step.
  const lines = [`${keyword}${text.replaceAll('\n', ' ')}`];
  lines.push(...table.map((row) => `  | ${row.map(escapeCell).join(' | ')} |`));
  if (docString) {
    const content = docString.content.replaceAll('"""', '\\"\\"\\"').split('\n');
    lines.push(...[`"""${docString.mediaType ?? ''}`, ...content, '"""'].map((line) => `  ${line}`));
  }
  return lines.map((line) => `    ${line}`);
}

function asWritten({ keyword, text, dataTable, docString }: Step): PlainStep {
  return {
    keyword,
    text,
    docString,
    table: dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value)),
  };
}

/** The feature with its tags, rules and backgrounds, and the given copies in place of all its scenarios. */
export function printCopies(feature: Feature, copies: Copy[]): string {
  const keyword = dialects[feature.language]?.scenario.at(-1);
  const heading = (node: Feature | Rule): string[] => [
    node.tags.map(({ name }) => name).join(' '),
    `${node.keyword}: ${node.name}`,
  ];
  const childLines = ({ background, scenario, rule }: FeatureChild): string[] => {
    if (rule) return [...heading(rule), ...rule.children.flatMap(childLines)];
    if (background)
      return [
        `  ${background.keyword}: ${background.name}`,
        ...background.steps.map(asWritten).flatMap(stepLines),
      ];
    return copies
      .filter(({ of }) => of.node === scenario)
      .flatMap(({ tags, name, steps }) => [
        `  ${tags.join(' ')}`,
        `  ${keyword}: ${name.replaceAll('\n', ' ')}`,
        ...steps.flatMap(stepLines),
      ]);
  };
  return [
    `# language: ${feature.language}`,
    ...heading(feature),
    ...feature.children.flatMap(childLines),
    '',
  ].join('\n');
}
