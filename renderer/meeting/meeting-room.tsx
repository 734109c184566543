import { Minimize2, Undo2, Users } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Meeting } from '../../shared/meeting/meeting';
import type { StoryView } from '../../shared/status/view';
import { goToStory } from '../client/navigation';
import { takeBack } from '../story/story-actions';
import { Boundary } from '../ui/boundary';
import { Button, IconButton } from '../ui/button';
import { Capture } from './capture';
import { DeciderChoice } from './decider-choice';
import { FocusedView } from './focused-view';
import { MinutesPage } from './minutes-page';
import { PresentDialog } from './present-dialog';
import { SoFar } from './so-far';
import { Timebox } from './timebox';
import './meeting.css';

interface Props {
  view: StoryView;
  meeting: Meeting;
  onChange: (meeting: Meeting | null) => void;
}

/** The focused view made large. It takes the whole window. */
export function MeetingRoom({ children, ...props }: Props & { children: ReactNode }): ReactNode {
  const { view, meeting, onChange } = props;
  const [changing, setChanging] = useState(false);
  const { story } = view;
  return (
    <div className="meeting">
      <header className="meeting-header row wrap">
        <h1 className="grow truncate">{view.title}</h1>
        {!meeting.ended && (
          <>
            <Timebox started={meeting.started} />
            <IconButton icon={Undo2} label="Undo last edit" onClick={() => void takeBack('undo')} />
            <Button variant="quiet" icon={Minimize2} onClick={() => goToStory(story.id, 'map')}>
              Look at the map
            </Button>
            <Button onClick={() => onChange({ ...meeting, ended: new Date().toISOString() })}>
              End the meeting
            </Button>
          </>
        )}
      </header>
      {children}
      {meeting.ended ? (
        <div className="meeting-main">
          <MinutesPage {...props} />
        </div>
      ) : (
        <div className="meeting-body">
          <div className="meeting-main">
            <div className="meeting-present row">
              <DeciderChoice meeting={meeting} onChange={onChange} />
              <kbd aria-hidden title="The next name">
                D
              </kbd>
              <IconButton
                small
                icon={Users}
                label="Change who is present"
                onClick={() => setChanging(true)}
              />
            </div>
            <FocusedView view={view} canPark />
          </div>
          <aside className="meeting-notes stack loose" aria-label="Notes of the meeting">
            <Capture story={story} />
            <Boundary>
              <SoFar view={view} meeting={meeting} />
            </Boundary>
          </aside>
        </div>
      )}
      {changing && <PresentDialog view={view} onClose={() => setChanging(false)} />}
    </div>
  );
}

/** Above the story's other tabs, where the meeting goes on. */
export function MeetingStrip({ view, meeting, onChange }: Props): ReactNode {
  return (
    <section className="meeting-strip row wrap" aria-label="Meeting">
      <div className="grow">
        {meeting.ended ? 'The meeting has ended.' : <DeciderChoice meeting={meeting} onChange={onChange} />}
      </div>
      {!meeting.ended && <Timebox started={meeting.started} />}
      <Button small onClick={() => goToStory(view.story.id, 'decide')}>
        {meeting.ended ? 'Show the minutes' : 'Back to the meeting'}
      </Button>
    </section>
  );
}

export function StartMeeting({ view }: { view: StoryView }): ReactNode {
  const [starting, setStarting] = useState(false);
  return (
    <>
      <Button small variant="quiet" icon={Users} onClick={() => setStarting(true)}>
        Start a meeting
      </Button>
      {starting && <PresentDialog view={view} onClose={() => setStarting(false)} />}
    </>
  );
}
