import { useMemo, type ReactNode } from 'react';
import { happeningsOf, isOfMeeting } from '../../shared/meeting/happenings';
import type { Meeting } from '../../shared/meeting/meeting';
import type { StoryView } from '../../shared/status/view';
import { useCoreQuery } from '../client/queries';
import { Section } from '../ui/layout';

/** Who has decided what in this meeting, the latest first. */
export function SoFar({ view, meeting }: { view: StoryView; meeting: Meeting }): ReactNode {
  const briefs = useCoreQuery('briefs.list', { story: view.story.id }).data?.briefs ?? [];
  const happenings = useMemo(() => happeningsOf(view, meeting), [view, meeting]);
  const parked = briefs.flatMap(({ brief, waitsFor }) =>
    waitsFor ? { what: 'Parked', text: brief.question, noun: 'Brief', answer: undefined, stamp: brief } : [],
  );
  const lines = [...happenings, ...parked]
    .flatMap(({ stamp, ...line }) => (stamp && isOfMeeting(stamp, meeting) ? { ...line, stamp } : []))
    .sort((one, other) => other.stamp.at.localeCompare(one.stamp.at));
  return (
    <Section title="So far" hint={lines.length === 0 && 'What is decided shows here, with who decided it.'}>
      <ul className="plain-list so-far">
        {lines.map(({ what, noun, text, answer, stamp }, at) => (
          <li key={at}>
            <p className="muted small">
              {what} by {stamp.by}
              {noun && ` · ${noun}`}
            </p>
            <p>
              {text} {answer && <strong>{answer}</strong>}
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}
