import type { ReactNode } from 'react';

export function ImportDialog(_props: { files?: File[]; text?: string; onClose: () => void }): ReactNode {
  return null;
}
