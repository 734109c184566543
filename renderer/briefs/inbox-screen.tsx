import type { ReactNode } from 'react';

export function InboxScreen(_props: { focus?: string }): ReactNode {
  return null;
}
