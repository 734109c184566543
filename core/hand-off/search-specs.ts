import type { Found } from '../../shared/briefs/hand-off';
import { bestPassages } from '../sources/best-excerpts';
import { relevantSources } from '../briefs/triage';
import { readLedgers } from '../gate/ledger';
import { workspaceGate } from '../gate/workspace-gate';
import type { Workspace } from '../workspace/workspace';
import { withOverrulings } from './overruled-passages';

const MOST_SCENARIOS = 5;

/** Scenarios are read from their locks, so that an edited feature file cannot pass for what was approved. */
export async function searchSpecs(workspace: Workspace, query: string): Promise<Found> {
  const { passages, unreadable } = await relevantSources(workspace, { question: query, options: [] });
  const { layout, trust } = workspaceGate(workspace);
  const all = [...readLedgers(layout, trust).values()].flatMap(({ story, locked }) =>
    locked?.retired === false
      ? locked.snapshot.scenarios.map(({ id, gherkin }) => ({
          story,
          id,
          gherkin,
          file: locked.file,
          heading: locked.snapshot.title,
        }))
      : [],
  );
  const excerpts = all.map(({ file, heading, gherkin }, line) => ({
    file,
    heading,
    line,
    text: gherkin,
    rank: 1,
  }));
  const scenarios = bestPassages(excerpts, query, []).flatMap(({ line }) => all[line] ?? []);
  return {
    passages: withOverrulings(workspace, passages),
    scenarios: scenarios.slice(0, MOST_SCENARIOS),
    unreadable,
  };
}
