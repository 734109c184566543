import type { ReactNode } from 'react';
import { SECTION_FATES, type BacklogSection } from '../../shared/import/entry';
import { plural } from '../../shared/text/plural';
import { Badge, type Tone } from '../ui/badge';

const SHOWN = 500;
const TONES: Record<BacklogSection['became'], Tone> = {
  story: 'green',
  shared: 'blue',
  draft: 'neutral',
  'left-out': 'orange',
};

/** What became of each section of a document. */
export function SectionList({ sections = [] }: { sections?: BacklogSection[] }): ReactNode {
  if (sections.length === 0) return null;
  const leftOut = sections.filter(({ became }) => became === 'left-out').length;
  return (
    <details className="import-sections">
      <summary>
        What became of {plural(sections.length, 'section')}
        {leftOut > 0 && ` (${leftOut} left out)`}
      </summary>
      <ul className="plain-list small" tabIndex={0} aria-label="Sections">
        {sections.slice(0, SHOWN).map(({ line, heading, became, note }, at) => (
          <li key={at}>
            <span className="muted">Line {line}</span>
            <span>
              {heading} {note && <span className="muted">· {note}</span>}
            </span>
            <Badge tone={TONES[became]}>{SECTION_FATES[became]}</Badge>
          </li>
        ))}
        {sections.length > SHOWN && <li className="muted">And {sections.length - SHOWN} more.</li>}
      </ul>
    </details>
  );
}
