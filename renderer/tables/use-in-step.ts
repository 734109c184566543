import { useMemo } from 'react';
import type { Story } from '../../shared/story/story';
import { compareWithScenarios, type InStep } from '../../shared/tables/in-step';
import { useCoreQuery } from '../client/queries';
import type { Analysed } from './use-analysis';

const QUICK = { rules: 100, scenarios: 60 };

/** How a table and the story's scenarios fit together. As with the analysis, core does the large ones. */
export function useInStep(story: Story, analysed: Analysed | undefined): InStep | undefined {
  const isLarge =
    analysed && (analysed.table.rules.length > QUICK.rules || story.scenarios.length > QUICK.scenarios);
  const { data } = useCoreQuery(
    'tables.compare',
    isLarge ? { story: story.id, table: analysed.table.id } : null,
  );
  const quick = useMemo(
    () => (analysed && !isLarge ? compareWithScenarios(story, analysed.table, analysed.analysis) : undefined),
    [story, analysed, isLarge],
  );
  return quick ?? data;
}
