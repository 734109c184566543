import type { ReactNode } from 'react';

export function ModelSettings(): ReactNode {
  return null;
}
