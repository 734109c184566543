import { Failure } from '../contract/failure';
import { parseGherkin } from '../gherkin/parse-scenario';
import type { Backlog } from './entry';

const TICKET = /^[A-Z][A-Z0-9_]*-\d+$/;

/** A feature file is one story, with the whole file as its draft. */
export function readFeature(text: string, file: string): Backlog {
  const { parsed, faults } = parseGherkin(text);
  const [fault] = faults;
  if (fault) throw new Failure('invalid-file', fault.message, { file, line: fault.line });
  const feature = parsed?.feature;
  if (!feature) return { format: 'feature', entries: [], notes: [] };

  const tags = feature.tags.map(({ name }) => name.slice(1));
  const entry = {
    title: feature.name,
    draft: text.trimEnd(),
    line: 1,
    verbatim: true,
    language: feature.language,
    key: tags.find((tag) => TICKET.test(tag)),
    tags: tags.filter((tag) => !tag.startsWith('story-')),
    story: tags.find((tag) => tag.startsWith('story-'))?.slice('story-'.length),
  };
  return { format: 'feature', entries: [entry], notes: [] };
}
