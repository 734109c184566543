import { backlogFaults, entryOf } from '../../shared/checks/backlog-faults';
import { clauseFaults } from '../../shared/checks/clause-faults';
import { findingOf, type Finding } from '../../shared/checks/finding';
import type { BacklogEntry } from '../../shared/import/entry';
import { draftExampleFaults } from '../../shared/reviewer/draft-faults';
import { draftClause, titleOf } from '../../shared/story/clause';

/** Checks stories that are not imported. A duplicate may be in another file; the usual wording is each file's own. */
export function checkBacklogs(backlogs: { file: string; entries: BacklogEntry[] }[]): Finding[] {
  const files = backlogs.map(({ file, entries }) =>
    entries.map((story) => {
      const clause = draftClause(story);
      const name =
        backlogs.length > 1 ? `The story at ${file}:${story.line}` : `The story on line ${story.line}`;
      return { file, story, clause, entry: entryOf(name, story.draft, clause) };
    }),
  );
  const amongAll = backlogFaults(files.flat().map(({ entry }) => entry));
  return files.flatMap((stories) => {
    const inFile = stories.length > 1 ? backlogFaults(stories.map(({ entry }) => entry)) : amongAll;
    return stories.flatMap(({ file, story, clause, entry }) =>
      [
        ...clauseFaults(story.draft, clause, story.kind),
        ...draftExampleFaults(story.draft),
        ...amongAll(entry).filter(({ check }) => check === 'duplicate-story'),
        ...inFile(entry).filter(({ check }) => check === 'not-uniform'),
      ].map((fault) => {
        const line = story.line + (story.verbatim ? (fault.line ?? 1) - 1 : 0);
        return findingOf({ ...fault, line }, { file, story: story.key ?? titleOf(story) });
      }),
    );
  });
}
