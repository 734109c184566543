import type { ReactNode } from 'react';

export function GitBar(): ReactNode {
  return null;
}
