import type { Persona } from '../story/personas';
import { digest } from '../tables/digest';

export interface Finding {
  /** The id of the check, such as `weak-oracle`. */
  check: string;
  persona: Persona;
  /** Only an error keeps a story from being ready. */
  severity: 'error' | 'warning';
  message: string;
  fix: string;
  /** Stays the same while the cause does; a dismissal refers to it. Null when it cannot be dismissed. */
  key: string | null;
  story: string | null;
  /** The item that it is about. */
  item: string | null;
  file: string | null;
  /** In the file, or else in the item's or the draft's own text. */
  line: number | null;
}

interface CheckKind {
  persona: Persona;
  severity: Finding['severity'];
  /** No export could hold the fault, so nobody can wave it through. */
  binding?: true;
}

const ANALYST: CheckKind = { persona: 'ba', severity: 'warning' };
const TESTER: CheckKind = { persona: 'tester', severity: 'warning' };

const CHECKS = {
  'not-well-formed': ANALYST,
  'not-atomic': ANALYST,
  'not-minimal': ANALYST,
  'not-uniform': ANALYST,
  'duplicate-story': ANALYST,
  'missing-benefit': ANALYST,
  'circular-benefit': ANALYST,
  'vague-actor': ANALYST,
  'vague-word': ANALYST,
  syntax: { persona: 'tester', severity: 'error', binding: true },
  'no-examples': { persona: 'tester', severity: 'error', binding: true },
  'no-outcome': { persona: 'tester', severity: 'error', binding: true },
  'step-as-description': { persona: 'tester', severity: 'error' },
  'weak-oracle': TESTER,
  'several-actions': TESTER,
  'unused-column': TESTER,
  'unknown-placeholder': TESTER,
  'claim-without-scenario': TESTER,
  'conflicting-outcome': TESTER,
} satisfies Record<string, CheckKind>;

const TABLE_CHECKS = [
  'table-cell',
  'example-contradicts-table',
  'rule-never-applies',
  'rules-overlap',
  'column-without-scenario',
  'table-too-large',
];

export const CHECK_IDS = [...Object.keys(CHECKS), ...TABLE_CHECKS, 'gherkin-lint'];

/** What a check finds, before anybody says in which story or file. */
export interface Fault {
  check: keyof typeof CHECKS | `gherkin-lint/${string}`;
  message: string;
  fix: string;
  line?: number;
  /** The words at fault. When they change, a dismissal lapses. */
  cause: string;
}

export type Whereabouts = Partial<Pick<Finding, 'story' | 'item' | 'file'>>;

export function findingOf({ check, message, fix, line, cause }: Fault, where: Whereabouts): Finding {
  const kinds: Record<string, CheckKind> = CHECKS;
  const { persona, severity, binding } = kinds[check] ?? { persona: 'technician', severity: 'warning' };
  const { story = null, item = null, file = null } = where;
  const key = binding ? null : `${check}:${digest(`${item}\n${cause}`)}`;
  return { check, persona, severity, message, fix, key, story, item, file, line: line ?? null };
}
