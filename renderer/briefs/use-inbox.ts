import type { Inbox } from '../../shared/briefs/view';
import type { FailureData } from '../../shared/contract/failure';
import { useQuery } from '../client/use-query';

/** Every brief, or one story's, kept fresh. */
export function useInbox(story?: string): { data?: Inbox; failure?: FailureData } {
  return useQuery('briefs.list', { story }, { watches: (file) => /(^|\/)briefs(\/|$)/.test(file) });
}
