import type { ReactNode } from 'react';
import type { Difference, ScenarioChange } from '../../shared/lock/views';
import { plural } from '../../shared/text/plural';
import { Badge, type Tone } from '../ui/badge';
import { DiffView } from '../ui/diff-view';
import { GherkinText } from '../ui/gherkin-text';
import { Fold, Rows, Sentences } from '../ui/lists';

const CHANGES: Record<ScenarioChange['change'], { tone: Tone; label: string }> = {
  added: { tone: 'green', label: 'New' },
  changed: { tone: 'orange', label: 'Changed' },
  retired: { tone: 'red', label: 'Retired' },
};

/** Such as “2 new scenarios, 1 changed scenario”. */
export function countChanges({ scenarios, other }: Difference): string {
  const counts = Object.entries(CHANGES).flatMap(([kind, { label }]) => {
    const count = scenarios.filter(({ change }) => change === kind).length;
    return count > 0 ? plural(count, `${label.toLowerCase()} scenario`) : [];
  });
  if (other.length > 0) counts.push(plural(other.length, counts.length > 0 ? 'other change' : 'change'));
  return counts.join(', ');
}

interface DifferenceProps {
  difference: Difference;
  language: string;
  /** In a first approval everything is new, which goes without saying. */
  first?: boolean;
  folded?: boolean;
}

export function DifferenceView({ difference, language, first, folded }: DifferenceProps): ReactNode {
  const rows = difference.scenarios.map(({ id, name, change, summary, before, after }) => (
    <li key={id}>
      <Fold
        open={!folded}
        summary={
          <>
            <strong className="grow">{name || 'Unnamed scenario'}</strong>
            {!first && <Badge tone={CHANGES[change].tone}>{CHANGES[change].label}</Badge>}
          </>
        }
      >
        {change === 'changed' ? (
          <>
            <Sentences of={summary} />
            <DiffView label={`Changes to ${name}`} before={before} after={after} context={6} />
          </>
        ) : (
          <GherkinText text={(after ?? before ?? '').trimEnd()} language={language} />
        )}
      </Fold>
    </li>
  ));
  if (difference.other.length > 0) {
    rows.push(
      <li key="" className="stack tight">
        <strong>{rows.length > 0 ? 'Besides the scenarios' : 'No scenario changes'}</strong>
        <Sentences of={difference.other} />
      </li>,
    );
  }
  return <Rows>{rows}</Rows>;
}
