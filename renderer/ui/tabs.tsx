import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import './tabs.css';

interface TabsProps<Id extends string> {
  label: string;
  tabs: { id: Id; label: string; badge?: ReactNode }[];
  current: Id;
  onChange: (id: Id) => void;
  /** Sits at the far end of the row of tabs. */
  aside?: ReactNode;
  /** The current tab's content. */
  children: ReactNode;
}

export function Tabs<Id extends string>({
  label,
  tabs,
  current,
  onChange,
  aside,
  children,
}: TabsProps<Id>): ReactNode {
  return (
    <Radix.Root
      className="tabs"
      value={current}
      onValueChange={(id) => onChange(id as Id)}
      activationMode="manual"
    >
      <div className="tabs-bar">
        <Radix.List aria-label={label}>
          {tabs.map(({ id, label: name, badge }) => (
            <Radix.Trigger key={id} value={id}>
              {name}
              {badge}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {aside}
      </div>
      <Radix.Content value={current} className="tabs-panel">
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
