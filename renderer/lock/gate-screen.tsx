import type { ReactNode } from 'react';

export function GateScreen(): ReactNode {
  return null;
}
