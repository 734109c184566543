import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/story/view';

export function TableCard(_props: { view: StoryView; table: string }): ReactNode {
  return null;
}
