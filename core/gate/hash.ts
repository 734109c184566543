import type { Placed } from '../../shared/gherkin/walk';
import { canonicalForm } from '../../shared/lock/canonical';
import { sha256 } from '../files/sha256';

export function scenarioHash(placed: Placed, ignoredTags: readonly string[] = []): string {
  return sha256(canonicalForm(placed, ignoredTags));
}
