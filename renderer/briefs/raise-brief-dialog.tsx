import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/story/view';

export function RaiseBriefDialog(_props: {
  view: StoryView;
  about?: { kind: 'question' | 'column' | 'scenario'; id: string };
  onClose: () => void;
}): ReactNode {
  return null;
}
