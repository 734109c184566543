import { Failure } from '../../shared/contract/failure';
import { rulesOf } from '../../shared/gherkin/walk';
import type { Approved, ApprovedScenario } from '../../shared/lock/approval';
import { isSame } from '../../shared/lock/canonical';
import { pairScenarios } from '../../shared/lock/pair-scenarios';
import { sectionsOf } from '../../shared/lock/place-scenarios';
import { patchFeature } from '../../shared/lock/write/patch-feature';
import type { Style } from '../../shared/lock/write/style';
import { needsRules, writeFeature } from '../../shared/lock/write/write-feature';
import { withUnixLineEndings } from '../../shared/text/decode-text';
import { featureFile, type FeatureFile } from '../gate/feature-file';
import { judgeFile, stillPending } from '../gate/judge-file';
import type { Layout } from '../gate/layout';
import { asWritten } from './as-written';

export interface Rewrite {
  approved: Approved;
  locked?: Approved;
  /** The story's file, where it has one. */
  found?: FeatureFile;
  /** The file and its lock in the last commit. Given when restoring, or when the file is gone. */
  committed?: { found: FeatureFile; locked: Approved };
  restoring: boolean;
  /** The bytes that a text will be saved as, where that is not plain UTF-8. */
  encode?: (text: string) => Uint8Array;
}

/** A pending tag is written once for each approval. After that it stays only while nobody takes it off. */
function pendingIn({ approved, locked, found, committed }: Rewrite, { gate }: Layout): Set<string> {
  const isSameGrant = (terms: Approved, { id, at }: ApprovedScenario): boolean =>
    terms.snapshot.scenarios.some((entry) => entry.id === id && entry.at === at);
  const takenOff = (terms?: Approved, file?: FeatureFile): string[] => {
    if (!terms || !file) return [];
    const { paired } = pairScenarios(approved.snapshot.scenarios, file.scenarios);
    const carrying = stillPending(approved, file, gate);
    const entries = approved.snapshot.scenarios.filter(
      (entry) => isSameGrant(terms, entry) && paired.has(entry.id),
    );
    return entries.map(({ id }) => id).filter((id) => !carrying.includes(id));
  };
  const spent = [...takenOff(locked, found), ...takenOff(committed?.locked, committed?.found)];
  return new Set(
    approved.snapshot.scenarios.flatMap(({ id, pending }) => (pending && !spent.includes(id) ? id : [])),
  );
}

/** The plain Gherkin that a story's feature file should say: edited in place, unless it is new, unreadable or just as exported. */
export function featureText(rewrite: Rewrite, layout: Layout, style: Style): string {
  const { approved, locked, found, committed, restoring } = rewrite;
  const { story, snapshot } = approved;
  const target = { story, snapshot, pending: pendingIn(rewrite, layout) };
  const passes = (text: string): boolean =>
    judgeFile(
      approved,
      featureFile(approved.file, rewrite.encode?.(text) ?? asWritten(approved.file, text, snapshot.language)),
      layout.gate,
    ).length === 0;
  const fresh = (): string => {
    const text = writeFeature(target, style);
    if (!passes(text))
      throw new Failure('invalid-gherkin', `“${snapshot.title}” would not read back as it was approved.`, {
        file: approved.file,
      });
    return found?.text.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  };

  const hasRules = found?.feature && rulesOf(found.feature).length > 0;
  const hasShape =
    snapshot.adopted ||
    hasRules === ((needsRules(snapshot) || style.rules) && sectionsOf(snapshot).length > 1);
  const isCurrent =
    locked &&
    isSame(
      locked.heads.map(({ digest }) => digest),
      approved.heads.map(({ digest }) => digest),
    );
  // Without a new approval, a file that passes is left as its developers have it.
  if (found && isCurrent && hasShape && !restoring && judgeFile(approved, found, layout.gate).length === 0)
    return found.text;

  const previous = (locked ?? approved).snapshot;
  for (const start of [found, committed?.found]) {
    if (start?.feature?.language !== snapshot.language) continue;
    const pending = new Set(stillPending(locked ?? approved, start, layout.gate));
    const isAsExported = (rules: boolean): boolean =>
      withUnixLineEndings(start.text) ===
      writeFeature({ story, snapshot: previous, pending }, { ...style, rules });
    if (!snapshot.adopted && (isAsExported(true) || isAsExported(false))) break;
    try {
      const patched = patchFeature(start.text, { ...target, previous, restoring, gate: layout.gate, style });
      if (passes(patched)) return patched;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
  }
  return fresh();
}
