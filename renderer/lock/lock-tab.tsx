import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/story/view';

export function LockTab(_props: { view: StoryView }): ReactNode {
  return null;
}
