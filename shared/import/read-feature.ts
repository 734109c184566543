import { Failure } from '../contract/failure';
import { behaveSyntax } from '../gherkin/behave';
import { isMarkdownFeature } from '../gherkin/feature-name';
import { fromMarkdown } from '../gherkin/from-markdown';
import { isIdTag, storyIdsIn } from '../gherkin/id-tags';
import { parseGherkin } from '../gherkin/parse-scenario';
import { tagsOf } from '../gherkin/walk';
import type { Backlog } from './entry';

const TICKET = /^[A-Z][A-Z0-9_]*-\d+$/;

/** A feature file is one story, with the whole file as its draft. */
export function readFeature(written: string, file: string): Backlog {
  const plain = isMarkdownFeature(file.toLowerCase()) ? fromMarkdown(written) : undefined;
  // A table's row of dashes is only Markdown's.
  const text = plain?.text.replace(/^ *# \|[ |:-]*\n/gm, '') ?? written;
  const { parsed, faults } = parseGherkin(text, plain?.language);
  const fault = plain?.faults[0] ?? (faults[0] && (behaveSyntax(text)?.fault ?? faults[0]));
  if (fault) throw new Failure('invalid-file', fault.message, { file, line: fault.line });
  const feature = parsed?.feature;
  if (!feature) return { format: 'feature', entries: [], notes: [] };

  const tags = tagsOf(feature).flatMap((tag) => (isIdTag(tag) ? [] : tag.slice(1)));
  const entry = {
    title: feature.name,
    draft: text.trimEnd(),
    line: 1,
    verbatim: !plain,
    language: feature.language,
    key: tags.find((tag) => TICKET.test(tag)),
    tags,
    story: storyIdsIn(tagsOf(feature))[0],
  };
  return { format: 'feature', entries: [entry], notes: [] };
}
