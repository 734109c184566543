import { isSame } from '../../shared/lock/canonical';
import type { Problem } from '../../shared/lock/problem';
import type { GateSettings } from '../../shared/lock/settings';
import { readLayout, resolveGate, type Layout, type StatedSettings } from './layout';
import type { Tree } from './tree';
import { readTrust, type Trust } from './trust';

/** The gate as it stands in one tree. */
export interface Gate {
  /** With the signed settings in force, where there are any. */
  layout: Layout;
  trust: Trust;
}

export function openGate(tree: Tree): Gate {
  const layout = readLayout(tree);
  const trust = readTrust(layout);
  const signed = trust.settings && {
    features: trust.settings.features,
    gate: resolveGate(trust.settings.gate),
  };
  return { layout: { ...layout, ...signed }, trust };
}

/** The names of the settings that differ. */
export function changedSettings(before: StatedSettings, after: StatedSettings): string[] {
  const [was, now] = [resolveGate(before.gate), resolveGate(after.gate)];
  const names = (Object.keys(now) as (keyof GateSettings)[]).filter((name) => !isSame(was[name], now[name]));
  return [
    ...(before.features === after.features ? [] : ['features']),
    ...names.map((name) => `gate.${name}`),
  ];
}

/** `earlier` are the settings that were signed before the `approved` ones. */
export function settingsProblem(
  { settingsFile, stated }: Layout,
  approved: StatedSettings,
  earlier: StatedSettings[] = [],
): Problem[] {
  const changed = changedSettings(approved, stated);
  if (changed.length === 0) return [];
  const names = changed.join(' and ');
  const wasSigned = changed.every((name) =>
    earlier.some((one) => !changedSettings(one, stated).includes(name)),
  );
  return [
    {
      kind: 'settings',
      file: settingsFile,
      line: null,
      story: null,
      scenario: null,
      message: wasSigned
        ? `An earlier signature covers ${names}, but the latest does not. A merge of two signed changes does that, and so does a revert.`
        : `No approver signed the change to ${names}.`,
      fix: 'Undo the change, or ask an approver to run “amigos key sign --settings”.',
      before: JSON.stringify(approved, null, 2),
      after: JSON.stringify(stated, null, 2),
    },
  ];
}

/** What is wrong with the approvers and the settings. */
export function gateProblems({ layout, trust }: Gate): Problem[] {
  const signed = trust.decisions.flatMap(
    ({ root, digest, settings }) => ((root ?? digest) === trust.root && settings) || [],
  );
  return [...trust.problems, ...(trust.settings ? settingsProblem(layout, trust.settings, signed) : [])];
}
