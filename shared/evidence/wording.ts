import type { Conclusion } from './note';
import type { Bystander, Fault, RunResult, Proof, Run, ValueChange } from './proof';

export const CONCLUSION_TITLES: Record<Conclusion, string> = {
  'product-wrong': 'The product is wrong',
  'scenario-wrong': 'The scenario is wrong',
};

/** The groups of failures among the scenarios that got no verdict. */
export const ENVELOPE_TITLES = [
  ['new-failure', 'Newly failing'],
  ['failed-before', 'Failing before as well'],
  ['failing', 'Failing, with no old build to compare'],
] as const satisfies [Bystander['state'], string][];

export function shortCommit(commit: string): string {
  return commit.slice(0, 8);
}

export function describeBuild({ build, name }: Pick<Run, 'build' | 'name'>): string {
  return {
    current: 'the current code',
    base: `the old build (${name})`,
    fault: `the fault ${name}`,
    mutants: `changed values (${name})`,
  }[build];
}

export function ending({ exitCode, timedOut }: Run): string {
  if (timedOut) return 'stopped at the time limit';
  return exitCode === null ? 'a signal' : `exit code ${exitCode}`;
}

export function describeRun(run: Run): string {
  return `${run.purpose === 'setup' ? 'Set-up for' : 'Scenarios with'} ${describeBuild(run)}: ${ending(run)}, ${run.seconds} s`;
}

/** Completes “It …”. */
export function describeOutcome({ status, step }: RunResult): string {
  const at = step ? ` at “${step}”` : '';
  return {
    passed: 'passes',
    failed: `fails${at}`,
    undefined: `has no working step code${at}`,
    'broken-setup': `fails in its set-up${at}`,
    'timed-out': `runs out of time${at}`,
    'not-run': 'did not run',
  }[status];
}

export function describeChange({ step, value, changedTo }: ValueChange): string {
  // The step is quoted too, so a long value is shown by the one word that differs.
  const [before, after] = [value.split(' '), changedTo.split(' ')];
  const differing = before.flatMap((word, at) => (word === after[at] ? [] : at));
  const [at = 0] = differing;
  const byWord = before.length > 3 && before.length === after.length && differing.length === 1;
  return `“${byWord ? before[at] : value}” changed to “${byWord ? after[at] : changedTo}” in: ${step}`;
}

export function describeCode({ code }: Proof): string {
  const commit = code.commit ? `commit ${shortCommit(code.commit)}` : 'code that is in no commit';
  if (code.assumed) return `${commit} (assumed: the report names none)`;
  return code.commit && code.uncommitted.length > 0 ? `${commit} with uncommitted changes` : commit;
}

/** The lists of files that a proof keeps, each with its title. */
export function fileLists({ code, base, faults }: Proof): [string, string[]][] {
  const lists: [string, string[]][] = [
    ['Uncommitted', code.uncommitted],
    [`Changed since ${base?.ref} (${shortCommit(base?.commit ?? '')})`, base?.changedFiles ?? []],
    ['Step code given to the old build', base?.stepCode ?? []],
    ...faults.map(({ name, changedFiles }): [string, string[]] => [`Changed by ${name}`, changedFiles]),
  ];
  return lists.filter(([, files]) => files.length > 0);
}

export function describeFault({ ran, noticedBy }: Fault): string {
  if (!ran) return 'Not measured: it could not be run.';
  const claims = [...new Set(noticedBy.map(({ claim, name }) => `“${claim ?? name}”`))];
  return claims.length > 0 ? `Noticed by ${claims.join(', ')}` : 'No claim notices it.';
}

/** Spells out whatever could hide or reorder a part of a command that somebody is asked to allow. */
export function revealHidden(command: string): string {
  return command
    .replace(
      /[^\P{C}\n\t]/gu,
      (hidden) => `⟨U+${hidden.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟩`,
    )
    .replace(/\n\s*\n/g, '\n');
}
