import picomatch from 'picomatch';
import type { Terms } from '../../shared/lock/approval';
import { proseChanges, titleChanges, type ProseChange } from '../../shared/lock/prose-changes';
import { EVERY_FEATURE, type GateSettings } from '../../shared/lock/settings';
import type { FeatureFile } from './feature-file';

/** It goes by the approval's path, so that moving a file does not free it. */
function holdsProse({ paths: { prose } }: GateSettings, { file }: Terms): boolean {
  if (prose.includes(EVERY_FEATURE)) return true;
  return prose.length > 0 && picomatch.isMatch(file, prose, { dot: true });
}

/** The changes around the scenarios that fail the gate. */
export function heldProse(
  terms: Terms,
  { feature, ...file }: FeatureFile,
  gate: GateSettings,
): ProseChange[] {
  return feature && holdsProse(gate, terms) ? proseChanges(terms.snapshot, { ...file, feature }) : [];
}

/** The changes around the scenarios that only get a notice. */
export function freeProse(
  terms: Terms,
  { feature, ...file }: FeatureFile,
  gate: GateSettings,
): ProseChange[] {
  if (!feature) return [];
  return [
    ...titleChanges(terms.snapshot, { ...file, feature }),
    ...(holdsProse(gate, terms) ? [] : proseChanges(terms.snapshot, { ...file, feature })),
  ];
}

/** Whether the title, the description and the rules read as approved, held or not. */
export function keepsProse(terms: Terms, found: FeatureFile, gate: GateSettings): boolean {
  return heldProse(terms, found, gate).length + freeProse(terms, found, gate).length === 0;
}
