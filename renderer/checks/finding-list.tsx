import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/story/view';

export function FindingList(_props: { view: StoryView; findings: StoryView['findings'] }): ReactNode {
  return null;
}
