import type { ReactNode } from 'react';
import { useProfile } from '../client/app-state';
import { useCoreQuery } from '../client/queries';
import { Badge } from '../ui/badge';

/** What waits for this user, or else, more quietly, what waits for others. */
export function InboxCount(): ReactNode {
  const { role } = useProfile();
  const waiting = useCoreQuery('briefs.list', {}).data?.briefs.filter(({ waitsFor }) => waitsFor) ?? [];
  const mine = waiting.filter(({ waitsFor }) => waitsFor === role).length;
  if (waiting.length === 0) return null;
  return (
    <Badge tone={mine > 0 ? 'purple' : 'neutral'} title={mine > 0 ? 'Waiting for you' : 'Waiting for others'}>
      {mine || waiting.length}
    </Badge>
  );
}
