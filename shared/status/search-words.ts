import { scenarioName } from '../gherkin/parse-scenario';
import { accepted, notRejected } from '../story/item';
import { STATEMENT_LISTS } from '../story/item-kinds';
import type { Story } from '../story/story';

/** What search looks through, in lower case. Every row of the backlog carries it, so nothing is in it twice. */
export function searchWords(story: Story, title: string): string {
  const written = [story.id, title, ...story.tags, story.draft].join('\n').toLowerCase();
  const since = [
    ...notRejected(story.scenarios).map(({ gherkin }) => scenarioName(gherkin)),
    ...[...STATEMENT_LISTS, 'clause' as const].flatMap((list) =>
      accepted(story[list]).map(({ text }) => text),
    ),
    ...notRejected(story.questions).flatMap(({ text, resolution }) =>
      resolution ? [text, resolution.text] : [],
    ),
    ...accepted(story.tables).flatMap(({ name, rules }) => [
      name,
      ...rules.flatMap(({ then, closed }) => (closed ? closed.reason : then)),
    ]),
  ];
  const lines = [...new Set(since.map((text) => text.toLowerCase()))];
  return [written, ...lines.filter((line) => !written.includes(line))].join('\n');
}
