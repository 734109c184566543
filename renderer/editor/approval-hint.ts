import { languageLine, titleLine } from '../../shared/gherkin/print';
import { readFeature } from '../../shared/gherkin/read-feature';
import { canonicalForm } from '../../shared/lock/canonical';

interface Written {
  gherkin: string;
  claim?: string | null;
  failsAt?: string | null;
}

function meaningOf({ gherkin, claim, failsAt }: Written, language: string): string {
  const { scenarios } = readFeature(
    [languageLine(language), titleLine(language, 'feature'), gherkin].join('\n'),
  );
  return JSON.stringify([claim, failsAt, scenarios.map((placed) => canonicalForm(placed, []))]);
}

/** What saving `typed` would mean for an approved scenario that now reads as `saved`. */
export function approvalHint(
  approved: Written | undefined,
  saved: Written,
  typed: Written,
  language: string,
): string {
  if (!approved) return 'This scenario is approved.';
  const isApproved = (written: Written): boolean =>
    meaningOf(written, language) === meaningOf(approved, language);
  if (!isApproved(typed))
    return 'This scenario is approved. Your change waits as an amendment, and the feature file stays as it is until you approve that.';
  return isApproved(saved)
    ? 'This is the approved wording. A change to it would wait as an amendment.'
    : 'This is the approved wording again, so saving takes back the amendment of this scenario.';
}
