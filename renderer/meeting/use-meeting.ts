import type { Meeting } from '../../shared/meeting/meeting';
import { useKept } from '../client/kept';

/** A story's meeting, under way or ended. It outlives a reload. */
export function useMeeting(story: string): [Meeting | null, (meeting: Meeting | null) => void] {
  const [meeting, setMeeting] = useKept<Meeting | null>(`meeting ${story}`, null);
  return [meeting, setMeeting];
}
