import type { ReactNode } from 'react';

export function RefineManyDialog(_props: { stories: string[]; onClose: () => void }): ReactNode {
  return null;
}
