import type { ReactNode } from 'react';
import type { Profile } from '../../shared/api/workspace';
import { changeAppState, useProfile } from '../client/app-state';
import { call } from '../client/call';
import { useInPlace } from '../client/use-in-place';
import { Select, TextField } from '../ui/fields';
import { Section } from '../ui/layout';

export function ProfileSettings(): ReactNode {
  const profile = useProfile();
  const save = (change: Partial<Profile>): void => void changeAppState(call('workspace.setProfile', change));
  const name = useInPlace('own name', profile.name, (text) =>
    changeAppState(call('workspace.setProfile', { name: text })),
  );
  return (
    <Section title="About you" hint="Kept on this computer, not in the repository.">
      <TextField
        label="Name"
        hint="Recorded with your answers and approvals. Leave it empty to use your name in git."
        {...name}
      />
      <Select
        label="Role"
        hint="The inbox shows what waits for you first."
        value={profile.role}
        onChange={(role) => save({ role: role as Profile['role'] })}
      >
        <option value="owner">Product owner</option>
        <option value="developer">Developer</option>
      </Select>
      <Select
        label="Appearance"
        value={profile.theme}
        onChange={(theme) => save({ theme: theme as Profile['theme'] })}
      >
        <option value="system">Same as the system</option>
        <option value="light">Light</option>
        <option value="dark">Dark</option>
      </Select>
    </Section>
  );
}
