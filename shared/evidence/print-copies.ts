import type { Feature } from '@cucumber/messages';
import { headingLine, indented, languageLine, stepLines, tagLines, titleLine } from '../gherkin/print';
import { argumentsOf, type Argument } from '../gherkin/step-data';
import { nodesOf, tagsOf } from '../gherkin/walk';
import type { Copy, PlainStep } from './mutants';

function copyLines({ tags, name, steps }: Copy, language: string): string[] {
  const dataOf = ({ table, docString }: PlainStep): Argument[] => [
    ...(table ? [{ table }] : []),
    ...(docString ? [{ docString: docString.content, mediaType: docString.mediaType ?? '' }] : []),
  ];
  return [
    ...tagLines(tags),
    titleLine(language, 'scenario', name.replaceAll('\n', ' ')),
    ...indented(steps.flatMap((step) => stepLines(step, dataOf(step)))),
  ];
}

/** The feature with its tags, rules and backgrounds, and the given copies in place of all its scenarios. */
export function printCopies(feature: Feature, copies: Copy[]): string {
  const lines = nodesOf(feature).flatMap((node) => {
    if (!('steps' in node)) return [...tagLines(tagsOf(node)), headingLine(node)];
    if ('examples' in node)
      return copies.flatMap((copy) =>
        copy.of.node === node ? indented(copyLines(copy, feature.language)) : [],
      );
    const steps = node.steps.flatMap((step) => stepLines(step, argumentsOf(step)));
    return indented([headingLine(node), ...indented(steps)]);
  });
  return [languageLine(feature.language), ...lines, ''].join('\n');
}
