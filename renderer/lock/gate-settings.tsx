import type { ReactNode } from 'react';

export function GateSettings(): ReactNode {
  return null;
}
