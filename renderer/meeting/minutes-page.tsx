import type { ReactNode } from 'react';
import type { Meeting } from '../../shared/meeting/meeting';
import { minutesOf, printMinutes } from '../../shared/meeting/minutes';
import type { StoryView } from '../../shared/status/view';
import { useCoreQuery } from '../client/queries';
import { Button, CopyButton } from '../ui/button';
import { Section } from '../ui/layout';
import { Sentences } from '../ui/lists';
import { FailureNotice } from '../ui/notice';
import { toast } from '../ui/toasts';

interface Props {
  view: StoryView;
  meeting: Meeting;
  onChange: (meeting: Meeting | null) => void;
}

export function MinutesPage({ view, meeting, onChange }: Props): ReactNode {
  const story = view.story.id;
  const inbox = useCoreQuery('briefs.list', { story });
  const review = useCoreQuery('lock.review', view.lock.stage === 'none' ? null : { story });
  // Minutes without the briefs or the approval would say what is not so.
  const minutes =
    inbox.data &&
    (review.data ?? view.lock.stage === 'none') &&
    minutesOf(view, meeting, {
      briefs: inbox.data.briefs,
      approval: review.data?.approval ?? undefined,
      now: new Date(),
    });
  const close = (): void => {
    onChange(null);
    toast('Closed the minutes. The decisions stay in the story.', {
      label: 'Show them again',
      run: () => onChange(meeting),
    });
  };
  return (
    <div className="page minutes">
      <div className="row wrap">
        <h2 className="grow">Minutes</h2>
        <Button variant="quiet" onClick={() => onChange({ ...meeting, ended: undefined })}>
          Resume the meeting
        </Button>
        {minutes && (
          <CopyButton autoFocus variant="primary" text={printMinutes(minutes)}>
            Copy the minutes
          </CopyButton>
        )}
        <Button onClick={close}>Close the minutes</Button>
      </div>
      <FailureNotice failure={inbox.failure ?? review.failure} />
      {minutes && (
        <article className="panel stack" aria-label="Minutes">
          <div>
            {minutes.facts.map((fact) => (
              <p key={fact}>{fact}</p>
            ))}
          </div>
          {minutes.sections.map(({ heading, lines }) => (
            <Section key={heading} title={heading}>
              <Sentences of={lines} />
            </Section>
          ))}
        </article>
      )}
    </div>
  );
}
