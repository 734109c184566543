import { isMarkdownFeature } from '../../shared/gherkin/feature-name';
import { toMarkdown } from '../../shared/gherkin/to-markdown';
import type { FeatureFile } from '../gate/feature-file';

/** Plain Gherkin in the syntax of `file`. Markdown keeps the look of the first of `versions` that can be read. */
export function asWritten(
  file: string,
  gherkin: string,
  language: string,
  ...versions: (FeatureFile | undefined)[]
): string {
  if (!isMarkdownFeature(file)) return gherkin;
  const { text = '', markdown } = versions.find((version) => version?.feature?.language === language) ?? {};
  return toMarkdown(gherkin, language, markdown === undefined ? undefined : { text, markdown });
}
