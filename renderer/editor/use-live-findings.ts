import { useEffect, useState } from 'react';
import type { Finding } from '../../shared/checks/finding';
import { attempt, call } from '../client/call';

const PAUSE_MS = 250;

/** What the checks say of a scenario, soon after each pause in the typing. */
export function useLiveFindings(story: string, item: string | undefined, gherkin: string | null): Finding[] {
  const [findings, setFindings] = useState<Finding[]>([]);
  useEffect(() => {
    if (gherkin === null) return;
    let current = true;
    const timer = setTimeout(async () => {
      const found = await attempt(call('checks.scenario', { story, item, gherkin }));
      if (found && current) setFindings(found);
    }, PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [story, item, gherkin]);
  return findings;
}
