import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/story/view';

export function OutlineTable(_props: { view: StoryView; scenario: string }): ReactNode {
  return null;
}
