import { useEffect, useMemo, useState } from 'react';
import type { Table } from '../../shared/story/table';
import { analyseWithin, type Analysis } from '../../shared/tables/analyse';
import { callAtOnce } from '../client/call';
import { toastFailure } from '../ui/toasts';

/** An analysis with the table that it is of, which may be a moment older than the one on screen. */
export interface Analysed {
  table: Table;
  analysis: Analysis;
}

// As much as fits between two frames.
const QUICK = { cells: 600, effort: 20_000 };
const SETTLE_MS = 120;

function quickly(table: Table): Analysed | undefined {
  if (table.rules.length * table.conditions.length > QUICK.cells) return undefined;
  const analysis = analyseWithin(table, QUICK.effort);
  return analysis.leftOut.length === 0 ? { table, analysis } : undefined;
}

/** A small table is analysed as it is drawn. Any other goes to core, so the page never waits for it. */
export function useAnalysis(table: Table): Analysed | undefined {
  const quick = useMemo(() => quickly(table), [table]);
  const [slow, setSlow] = useState<Analysed>();
  useEffect(() => {
    if (quick) return setSlow(undefined);
    const controller = new AbortController();
    const timer = setTimeout(() => {
      callAtOnce('tables.analyse', { table }, { signal: controller.signal }).then((analysis) => {
        if (!controller.signal.aborted) setSlow({ table, analysis });
      }, toastFailure);
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [table, quick]);
  return quick ?? slow;
}
