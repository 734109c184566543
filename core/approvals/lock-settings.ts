import { statSync } from 'node:fs';
import { Failure } from '../../shared/contract/failure';
import { settingsFault, type GateSettings } from '../../shared/lock/settings';
import type { LockSettings } from '../../shared/lock/views';
import { relativePath } from '../files/confine';
import { printJson } from '../files/stored-file';
import { resolveGate } from '../gate/layout';
import { changedSettings } from '../gate/state';
import { isSkipped } from '../gate/tree';
import { workspaceGate } from '../gate/workspace-gate';
import type { Session } from '../session/session';
import type { Workspace } from '../workspace/workspace';
import { decide } from './decide';
import { exportSettingsSchema } from './export-style';
import type { Credentials } from './signer';

interface Request extends Credentials {
  features?: string;
  gate?: Partial<Omit<GateSettings, 'paths'>> & { paths?: Partial<GateSettings['paths']> };
  rules?: boolean;
}

export function lockSettings(workspace: Workspace): LockSettings {
  const { features, gate } = workspaceGate(workspace).layout;
  return { features, gate, rules: workspace.section('export', exportSettingsSchema).rules };
}

function featuresFolder(workspace: Workspace, given: string): string {
  const place = workspace.absolute(given.replaceAll('\\', '/'));
  const folder = relativePath(workspace.root, place);
  if (folder.split('/').some(isSkipped))
    throw new Failure(
      'invalid-input',
      'Test runners do not look in hidden folders or among installed packages.',
      { file: folder },
    );
  if (statSync(place, { throwIfNoEntry: false })?.isFile())
    throw new Failure('invalid-input', 'This is a file. Name the folder that holds the feature files.', {
      file: folder,
    });
  return folder || '.';
}

export async function saveLockSettings(
  session: Session,
  { features, gate: changes, rules, ...credentials }: Request,
): Promise<void> {
  const { workspace } = session;
  const watched = workspace.features;
  await workspace.transact(async () => {
    const gate = workspaceGate(workspace);
    // It starts from what is signed, so that an edit by somebody else is not signed along with it.
    const before = gate.trust.settings ?? gate.layout.stated;
    const { paths, ...others } = changes ?? {};
    const settings = {
      features: features === undefined ? before.features : featuresFolder(workspace, features),
      gate: {
        ...before.gate,
        ...others,
        ...(paths && { paths: { ...resolveGate(before.gate).paths, ...paths } }),
      },
    };
    const fault = settingsFault(resolveGate(settings.gate));
    if (fault) throw new Failure('invalid-input', fault);
    const file = workspace.settingsFile;
    const expected = workspace.readText(file);
    const content = printJson({
      ...(JSON.parse(expected ?? '{"format":1}') as object),
      ...((changes ?? features) && settings),
      ...(rules !== undefined && { export: { ...workspace.section('export', exportSettingsSchema), rules } }),
    });
    const needsSignature = gate.trust.signed && changedSettings(before, settings).length > 0;
    return [
      { file, content, expected },
      ...(needsSignature ? [await decide(session, gate, credentials, { settings })] : []),
    ];
  });
  // A workspace is watched in the folders that it had when it was opened.
  if (workspace.features !== watched) session.open(workspace.root);
}
