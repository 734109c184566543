import type { ReactNode } from 'react';
import { MODIFIER } from './keyboard';

export function Keys({ keys }: { keys: string }): ReactNode {
  return <kbd>{keys.replace('Mod', MODIFIER)}</kbd>;
}
