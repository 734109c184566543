import { Failure } from '../../shared/contract/failure';
import { settingsFault, type GateSettings } from '../../shared/lock/settings';
import type { LockSettings } from '../../shared/lock/views';
import { printJson } from '../files/stored-file';
import type { Session } from '../session';
import type { Workspace } from '../workspace/workspace';
import { decide } from './decide';
import { exportSettingsSchema } from './export-style';
import { resolveGate } from './gate/site';
import { changedSettings } from './gate/state';
import type { Credentials } from './signer';
import { workspaceGate } from './workspace-gate';

export function lockSettings(workspace: Workspace): LockSettings {
  return {
    gate: workspaceGate(workspace).site.gate,
    rules: workspace.section('export', exportSettingsSchema).rules,
  };
}

export async function saveLockSettings(
  session: Session,
  { gate: changes, rules, ...credentials }: Credentials & { gate?: Partial<GateSettings>; rules?: boolean },
): Promise<void> {
  const { workspace } = session;
  await workspace.transact(async () => {
    const gate = workspaceGate(workspace);
    // It starts from what is signed, so that an edit by somebody else is not signed along with it.
    const before = gate.trust.settings ?? gate.site.stated;
    const settings = { features: before.features, gate: { ...before.gate, ...changes } };
    const fault = settingsFault(resolveGate(settings.gate));
    if (fault) throw new Failure('invalid-input', fault);
    const file = workspace.settingsFile;
    const expected = workspace.readText(file);
    const content = printJson({
      ...(JSON.parse(expected ?? '{"format":1}') as object),
      ...(changes && settings),
      ...(rules !== undefined && { export: { ...workspace.section('export', exportSettingsSchema), rules } }),
    });
    const needsSignature = gate.trust.signed && changedSettings(before, settings).length > 0;
    return [
      { file, content, expected },
      ...(needsSignature ? [await decide(session, gate, credentials, { settings })] : []),
    ];
  });
}
