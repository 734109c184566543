import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Feature, Scenario } from '@cucumber/messages';
import { findingOf, type Fault, type Finding } from '../../shared/checks/finding';
import { syntaxFault } from '../../shared/checks/scenario-faults';
import { failureOf } from '../../shared/contract/failure';
import { isIdTag } from '../../shared/gherkin/id-tags';
import { isKarateFeature } from '../../shared/gherkin/karate';
import { parseGherkin } from '../../shared/gherkin/parse-scenario';
import { decodeText, withUnixLineEndings } from '../../shared/text/decode-text';
import type { Workspace } from '../workspace/workspace';
import { CONFIG_FILE, configFault, readLintConfig, type LintConfig } from './lint/config';
import { duplicateNames, type SeenNames } from './lint/duplicate-names';
import { RULES, type LintError } from './lint/rules';
import { inEnglish, runRule } from './lint/run-rules';

function configFrom(read: () => string | null): LintConfig {
  try {
    return readLintConfig(read());
  } catch (error) {
    return { ...readLintConfig(null), faults: [configFault(`${CONFIG_FILE}: ${failureOf(error).message}`)] };
  }
}

export function lintConfigOf(workspace: Workspace | undefined): LintConfig {
  return configFrom(() => workspace?.readText(CONFIG_FILE) ?? null);
}

/** Outside a workspace: the nearest settings at or above a folder, within its repository. */
export function lintConfigAbove(folder: string | undefined): LintConfig {
  if (!folder) return readLintConfig(null);
  const file = path.join(folder, CONFIG_FILE);
  if (existsSync(file)) return configFrom(() => decodeText(readFileSync(file)).text);
  const isTop = path.dirname(folder) === folder || existsSync(path.join(folder, '.git'));
  return lintConfigAbove(isTop ? undefined : path.dirname(folder));
}

export function configFindings({ faults }: LintConfig): Finding[] {
  return faults.map((fault) => findingOf(fault, { file: CONFIG_FILE }));
}

const ALLOW_IDS = `Add "^@(story|scn)-" to the patterns of allowed-tags in ${CONFIG_FILE}.`;

function lintFault({ rule, message, line }: LintError): Fault {
  const aboutId = rule === 'allowed-tags' && message.split(/\s/).some(isIdTag);
  const fix = aboutId ? ALLOW_IDS : `Change the text, or turn “${rule}” off in ${CONFIG_FILE}.`;
  return {
    check: `gherkin-lint/${rule}`,
    message: `${message.replace(/\.$/, '')}.`,
    fix,
    line: line || 1,
    cause: message,
  };
}

// Karate's steps are a script in any order, its columns are variables, and its set-up scenario has no name.
const FALSE_OF_KARATE =
  /^(?:no-unused-variables|no-scenario-outlines-without-examples|keywords-in-logical-order|only-one-when|use-and|no-unnamed-scenarios)$/;

function runRules(
  rules: LintConfig['rules'],
  feature: Feature | undefined,
  relativePath: string,
  lines: string[],
): Fault[] {
  const english = feature && inEnglish(feature);
  const isScript = feature && isKarateFeature(feature);
  return [...rules].flatMap(([name, options]) => {
    if (isScript && FALSE_OF_KARATE.test(name)) return [];
    const rule = RULES.get(name);
    try {
      return rule ? runRule(rule, options, english, { relativePath, lines }).map(lintFault) : [];
    } catch (error) {
      return configFault(
        `“${name}” cannot run with its options in ${CONFIG_FILE}: ${failureOf(error).message}`,
      );
    }
  });
}

/** Lints a parsed file. `seen` carries names from file to file. */
export function lintParsed(
  config: LintConfig,
  { feature, file, lines }: { feature?: Feature; file: string; lines: string[] },
  seen: SeenNames = new Map(),
): Fault[] {
  const duplicates = feature ? duplicateNames(feature, file, config, seen).map(lintFault) : [];
  return [...runRules(config.rules, feature, file, lines), ...duplicates];
}

// The export decides these, not the scenario's writer.
const ABOUT_THE_FILE =
  /^(?:indentation|file-name|new-line-at-eof|max-scenarios-per-file|no-homogenous-tags|one-space-between-tags)$/;

/** Lints one scenario with the rules that its own text can break. */
export function lintScenario({ rules }: LintConfig, scenario: Scenario, language: string): Fault[] {
  const location = { line: 1, column: 1 };
  const feature = {
    location,
    language,
    keyword: 'Feature',
    name: '-',
    description: '',
    tags: [],
    children: [{ scenario }],
  };
  return runRules(new Map([...rules].filter(([name]) => !ABOUT_THE_FILE.test(name))), feature, '', []);
}

/** Runs gherkin-lint on a feature file's text, with the repository's `.gherkin-lintrc` or else the defaults. */
export function lintFeature(workspace: Workspace | undefined, file: string, text: string): Finding[] {
  const config = lintConfigOf(workspace);
  const source = withUnixLineEndings(text).replace(/^\uFEFF/, '');
  const { parsed, faults } = parseGherkin(source);
  const found = parsed
    ? lintParsed(config, { feature: parsed.feature, file, lines: source.split('\n') })
    : faults.map(syntaxFault);
  const findings = found.map((fault) => findingOf(fault, { file }));
  return [...configFindings(config), ...findings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0))];
}

const SAID_BETTER_BY: Record<string, Fault['check'][]> = {
  'gherkin-lint/no-unused-variables': ['unused-column', 'unknown-placeholder', 'no-examples'],
  'gherkin-lint/no-scenario-outlines-without-examples': ['no-examples'],
  'gherkin-lint/keywords-in-logical-order': ['several-actions'],
  'gherkin-lint/only-one-when': ['several-actions'],
};

/** Both lists in the order of their lines, less the lint that repeats a built-in check. */
export function withLint(own: Fault[], lint: Fault[]): Fault[] {
  const said = new Set(own.map(({ check, line }) => `${check} ${line}`));
  const news = lint.filter(
    ({ check, line }) => !SAID_BETTER_BY[check]?.some((other) => said.has(`${other} ${line}`)),
  );
  return [...own, ...news].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}
