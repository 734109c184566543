import { createContext, useEffect, useState, type ReactNode } from 'react';
import type { Finding } from '../../shared/checks/finding';
import { useCoreQuery } from '../client/queries';

const NONE: Finding[] = [];
const PAUSE_MS = 100;

/** What shows only beside other stories; it arrives after the story itself. */
export const FindingsAcross = createContext(NONE);

/** Asks for them once the story is drawn: core goes through the whole backlog, which would slow the drawing. */
export function WithFindingsAcross({ story, children }: { story: string; children: ReactNode }): ReactNode {
  const [drawn, setDrawn] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDrawn(true), PAUSE_MS);
    return () => clearTimeout(timer);
  }, []);
  const { data } = useCoreQuery('checks.across', drawn ? { story } : null);
  return <FindingsAcross value={data?.length ? data : NONE}>{children}</FindingsAcross>;
}
