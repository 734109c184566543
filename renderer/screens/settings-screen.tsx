import type { ReactNode } from 'react';
import { SourceSettings } from '../briefs/source-settings';
import { go, type SettingsSection } from '../client/navigation';
import { GateSettings } from '../gate/gate-settings';
import { ModelSettings } from '../personas/model-settings';
import { TrackerSettings } from '../trackers/tracker-settings';
import { Tabs } from '../ui/tabs';
import { ProfileSettings } from './profile-settings';

const SECTIONS: { id: SettingsSection; label: string; Content: () => ReactNode }[] = [
  { id: 'you', label: 'You', Content: ProfileSettings },
  { id: 'models', label: 'Models', Content: ModelSettings },
  { id: 'locks', label: 'Approval and export', Content: GateSettings },
  { id: 'sources', label: 'Sources', Content: SourceSettings },
  { id: 'trackers', label: 'Trackers', Content: TrackerSettings },
];

export function SettingsScreen({ section }: { section: SettingsSection }): ReactNode {
  const Content = SECTIONS.find(({ id }) => id === section)?.Content ?? ProfileSettings;
  return (
    <div className="screen">
      <header className="screen-header above-tabs">
        <h1>Settings</h1>
      </header>
      <Tabs
        label="Settings"
        tabs={SECTIONS}
        current={section}
        onChange={(id) => go({ screen: 'settings', section: id })}
      >
        <div className="page narrow">
          <Content />
        </div>
      </Tabs>
    </div>
  );
}
