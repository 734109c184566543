import type { ReactNode } from 'react';
import { Dialog } from '../ui/dialog';
import { Keys } from '../ui/keys';
import { Section } from '../ui/layout';
import { ACTIONS } from './actions';

const GROUPS = {
  Anywhere: Object.values(ACTIONS).flatMap(({ label, keys }) => (keys ? { label, keys } : [])),
  'On the example map': [
    { label: 'Next thing to decide', keys: 'J' },
    { label: 'Previous thing to decide', keys: 'K' },
    { label: 'Accept', keys: 'A' },
    { label: 'Reject', keys: 'R' },
    { label: 'Edit', keys: 'E' },
    { label: 'Pick a card up, to move it with the arrow keys', keys: 'M' },
    { label: 'Show a card’s sentence in the draft', keys: 'S' },
    { label: 'Answer with an option', keys: '1 to 9' },
    { label: 'Save a scenario', keys: 'Mod Enter' },
  ],
  'One decision at a time': [
    { label: 'Skip', keys: 'J' },
    { label: 'Back', keys: 'K' },
    { label: 'In a meeting: the next name decides', keys: 'D' },
    { label: 'In a meeting: capture a rule, example or question', keys: 'C' },
    { label: 'In a meeting: park the question as a brief', keys: 'P' },
  ],
};

export function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      {Object.entries(GROUPS).map(([title, shortcuts]) => (
        <Section key={title} title={title}>
          <ul className="plain-list stack tight">
            {shortcuts.map(({ label, keys }) => (
              <li key={label} className="row">
                <span className="grow muted">{label}</span>
                <Keys keys={keys} />
              </li>
            ))}
          </ul>
        </Section>
      ))}
    </Dialog>
  );
}
