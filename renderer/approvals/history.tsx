import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ApprovalSummary } from '../../shared/lock/views';
import { useCoreQuery } from '../client/queries';
import { Badge } from '../ui/badge';
import { Section } from '../ui/layout';
import { Fold, Rows } from '../ui/lists';
import { FailureNotice } from '../ui/notice';
import { TimeAgo } from '../ui/time-ago';
import { DifferenceView } from './difference-view';

export const DEEDS: Record<ApprovalSummary['kind'], string> = {
  approval: 'Approved',
  adoption: 'Adopted',
  amendment: 'Amended',
  retirement: 'Retired',
};

export function History({ story, language }: { story: string; language: string }): ReactNode {
  const { data: entries = [], failure } = useCoreQuery('lock.history', { story });
  if (entries.length === 0 && !failure) return null;
  return (
    <Section title="History">
      <FailureNotice failure={failure} />
      <Rows>
        {entries.map(({ id, kind, by, at, reason, signedBy, difference }) => (
          <li key={id}>
            <Fold
              summary={
                <>
                  <span className="grow verbatim">
                    <strong>
                      {DEEDS[kind]} by {by}
                    </strong>
                    {reason && `: ${reason}`}
                  </span>
                  {signedBy ? (
                    <Badge tone="green" icon={KeyRound}>
                      {signedBy === by ? 'Signed' : `Signed by ${signedBy}`}
                    </Badge>
                  ) : (
                    <Badge>Unsigned</Badge>
                  )}
                  <span className="muted small">
                    <TimeAgo at={at} />
                  </span>
                </>
              }
            >
              <DifferenceView
                difference={difference}
                language={language}
                first={kind === 'approval' || kind === 'adoption'}
                folded={difference.scenarios.length > 2}
              />
            </Fold>
          </li>
        ))}
      </Rows>
    </Section>
  );
}
