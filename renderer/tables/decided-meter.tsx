import type { ReactNode } from 'react';
import { describeDecided, type Analysis } from '../../shared/tables/analyse';

export function DecidedMeter({ analysis }: { analysis?: Analysis }): ReactNode {
  if (!analysis) return <span className="muted small">Analysing…</span>;
  const words = describeDecided(analysis);
  if (!words) return null;
  return (
    <span className="row muted small" title="Of the combinations that this table tells apart">
      <span className="decided-meter" aria-hidden>
        <span style={{ width: `${parseInt(words)}%` }} />
      </span>
      {words}
    </span>
  );
}
