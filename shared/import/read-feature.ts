import { Failure } from '../contract/failure';
import { isIdTag, storyIdsIn } from '../gherkin/id-tags';
import { parseGherkin } from '../gherkin/parse-scenario';
import { tagsOf } from '../gherkin/walk';
import type { Backlog } from './entry';

const TICKET = /^[A-Z][A-Z0-9_]*-\d+$/;

/** A feature file is one story, with the whole file as its draft. */
export function readFeature(text: string, file: string): Backlog {
  const { parsed, faults } = parseGherkin(text);
  const [fault] = faults;
  if (fault) throw new Failure('invalid-file', fault.message, { file, line: fault.line });
  const feature = parsed?.feature;
  if (!feature) return { format: 'feature', entries: [], notes: [] };

  const tags = tagsOf(feature).flatMap((tag) => (isIdTag(tag) ? [] : tag.slice(1)));
  const entry = {
    title: feature.name,
    draft: text.trimEnd(),
    line: 1,
    verbatim: true,
    language: feature.language,
    key: tags.find((tag) => TICKET.test(tag)),
    tags,
    story: storyIdsIn(tagsOf(feature))[0],
  };
  return { format: 'feature', entries: [entry], notes: [] };
}
