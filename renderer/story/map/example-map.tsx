import type { ReactNode } from 'react';
import type { StoryView } from '../../../shared/story/view';

export function ExampleMap(_props: { view: StoryView; focus?: string }): ReactNode {
  return null;
}
