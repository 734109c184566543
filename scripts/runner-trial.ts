import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Proof, Verdict } from '../shared/evidence/proof';

/** One feature file, with the same small product and step code written for each runner. */
export const TRIAL_FOLDER = 'tests/fixtures/runners';

export interface Trial {
  runner: 'cucumber-js' | 'behave' | 'cucumber-jvm';
  features: string;
  /** Its earlier version stands beside it, ending in .old. */
  product: string;
}

export const TRIALS = {
  js: { runner: 'cucumber-js', features: 'features', product: 'src/postage.mjs' },
  behave: { runner: 'behave', features: 'features', product: 'postage.py' },
  jvm: {
    runner: 'cucumber-jvm',
    features: 'src/test/resources/trial',
    product: 'src/main/java/trial/Posted.java',
  },
} satisfies Record<string, Trial>;

export const EXPECTED_VERDICTS: Record<string, Verdict> = {
  'The price follows the weight': 'detects',
  'A light parcel has a receipt': 'vacuous',
  'A parcel goes abroad': 'red-elsewhere',
  'A parcel goes to the islands for the same price': 'mirror',
  'A parcel goes to the depot for nothing': 'failing',
  'A parcel is insured': 'inconclusive',
  'A parcel needs scales': 'inconclusive',
  'A parcel needs an open counter': 'inconclusive',
};

/** Two Examples cells, two table cells, a doc string and a number are noticed. The weak step's value is not. */
export const EXPECTED_FINDINGS = {
  verdicts: EXPECTED_VERDICTS,
  killed: 6,
  survivors: ['And the carrier is "Swift": Swift'],
  errors: [],
};

export function findingsOf({ scenarios, errors }: Proof): Record<keyof typeof EXPECTED_FINDINGS, unknown> {
  return {
    verdicts: Object.fromEntries(scenarios.map(({ name, verdict }) => [name, verdict])),
    killed: scenarios.reduce((sum, { mutation }) => sum + (mutation?.killed ?? 0), 0),
    survivors: scenarios.flatMap(({ survivors }) => survivors.map(({ step, value }) => `${step}: ${value}`)),
    errors,
  };
}

/** Makes `root` a repository whose one commit holds the old product. The new one, the steps and the feature file are uncommitted. */
export function layOutTrial({ runner, features, product }: Trial, root: string): void {
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-c', 'user.name=developer', '-c', 'user.email=developer@example.com', ...args], {
      cwd: root,
    });
  const file = path.join(root, product);
  cpSync(path.join(TRIAL_FOLDER, runner), root, { recursive: true });
  const current = readFileSync(file);
  renameSync(`${file}.old`, file);
  writeFileSync(path.join(root, '.gitignore'), 'node_modules\ntarget\n__pycache__\n');
  git('init', '--quiet');
  git('add', product, '.gitignore', ...(runner === 'cucumber-jvm' ? ['pom.xml'] : []));
  git('commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message', 'Charge one price for every parcel');
  writeFileSync(file, current);
  mkdirSync(path.join(root, features), { recursive: true });
  cpSync(path.join(TRIAL_FOLDER, 'postage.feature'), path.join(root, features, 'postage.feature'));
}
