import type { ReactNode } from 'react';
import {
  changePresent,
  deciderAmong,
  readNames,
  startMeeting,
  TIMEBOX_MINUTES,
} from '../../shared/meeting/meeting';
import type { StoryView } from '../../shared/status/view';
import { useProfile } from '../client/app-state';
import { useKeptText } from '../client/kept';
import { goToStory } from '../client/navigation';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { useMeeting } from './use-meeting';
import { forgetWalk } from './use-walk';

/** Starts a meeting, or changes who is at the one under way. */
export function PresentDialog({ view, onClose }: { view: StoryView; onClose: () => void }): ReactNode {
  const story = view.story.id;
  const [meeting, setMeeting] = useMeeting(story);
  const { name, isAccountName } = useProfile();
  const [text, setText, discard] = useKeptText(
    `present ${story}`,
    meeting?.present.join(', ') ?? (isAccountName ? '' : name),
  );
  const present = readNames(text);
  const decider = meeting && deciderAmong(present, meeting);
  const close = (): void => {
    discard();
    onClose();
  };
  const save = (): void => {
    if (present.length === 0) return;
    if (!meeting) forgetWalk(story);
    setMeeting(meeting ? changePresent(meeting, present) : startMeeting(view, present, new Date()));
    close();
    goToStory(story, 'decide');
  };
  return (
    <Dialog
      title={meeting ? 'Who is present' : 'Start a meeting'}
      description={
        !meeting &&
        `The story fills the window, for a shared screen. You have ${TIMEBOX_MINUTES} minutes, and get the minutes at the end.`
      }
      onClose={onClose}
      onSubmit={save}
      footer={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={present.length === 0}>
            {meeting ? 'Save' : 'Start'}
          </Button>
        </>
      }
    >
      <TextField
        autoFocus
        label="Who is present?"
        hint="Names, with commas between. Each decision is recorded under one of them."
        value={text}
        onChange={setText}
      />
      <p role="status">
        {decider && decider !== meeting.decider && `The next decisions will be recorded under ${decider}.`}
      </p>
    </Dialog>
  );
}
