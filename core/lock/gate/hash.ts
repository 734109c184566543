import { createHash } from 'node:crypto';
import { canonicalForm } from '../../../shared/lock/canonical';
import type { Placed } from '../../../shared/lock/feature';

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function scenarioHash(placed: Placed, ignoredTags: readonly string[] = []): string {
  return sha256(canonicalForm(placed, ignoredTags));
}
