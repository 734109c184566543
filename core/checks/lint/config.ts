import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import type { Fault } from '../../../shared/checks/finding';
import { lineAt } from '../../../shared/text/plain-text';
import { RULES } from './rules';

export const CONFIG_FILE = '.gherkin-lintrc';

export type LintOptions = string | Record<string, unknown>;

export interface LintConfig {
  /** The rules that are on. */
  rules: Map<string, LintOptions>;
  /** What is wrong with the file. The rules that it does not concern still run. */
  faults: Fault[];
}

const DEFAULTS: LintConfig = {
  rules: new Map<string, LintOptions>([
    ['no-unnamed-features', {}],
    ['no-unnamed-scenarios', {}],
    ['no-dupe-scenario-names', 'in-feature'],
    ['no-duplicate-tags', {}],
    ['no-empty-background', {}],
    ['no-empty-file', {}],
    ['no-files-without-scenarios', {}],
    ['no-partially-commented-tag-lines', {}],
    ['no-scenario-outlines-without-examples', {}],
    ['no-unused-variables', {}],
    ['keywords-in-logical-order', {}],
  ]),
  faults: [],
};

const NAME_RULES = new Map([
  ['no-dupe-feature-names', []],
  ['no-dupe-scenario-names', ['anywhere', 'in-feature']],
]);

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function complaintAbout(name: string, state: unknown, options: unknown): string | undefined {
  if (state === 'off') return undefined;
  if (state !== 'on') return 'must be "on" or "off"';
  if (!RULES.has(name) && !NAME_RULES.has(name)) return 'is not one of gherkin-lint’s own rules';
  const available = NAME_RULES.get(name) ?? RULES.get(name)?.availableConfigs ?? [];
  const choices = Array.isArray(available) ? available : [];
  if (!isRecord(options))
    return choices.some((choice) => choice === options)
      ? undefined
      : `has no option ${JSON.stringify(options)}`;
  // Without its option, this rule would end the process.
  if (name === 'new-line-at-eof') return 'needs "yes" or "no"';
  const unknown = Object.keys(options).find((option) => !Object.hasOwn(available, option));
  return unknown && `has no option "${unknown}"`;
}

export function configFault(message: string, line?: number): Fault {
  return { check: 'gherkin-lint/config', message, fix: `Correct ${CONFIG_FILE}.`, line, cause: message };
}

/** Reads a `.gherkin-lintrc`; null stands for none. */
export function readLintConfig(text: string | null): LintConfig {
  if (text === null) return DEFAULTS;
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors);
  const [error] = errors;
  if (error || !isRecord(settings)) {
    const cause = error
      ? printParseErrorCode(error.error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'no object';
    const message = `${CONFIG_FILE} is not valid JSON (${cause}), so the default rules ran instead.`;
    return { rules: DEFAULTS.rules, faults: [configFault(message, lineAt(text, error?.offset ?? 0))] };
  }
  const config: LintConfig = { rules: new Map(), faults: [] };
  for (const [name, setting] of Object.entries(settings)) {
    const [state, options = {}]: unknown[] = Array.isArray(setting) ? setting : [setting];
    const complaint = complaintAbout(name, state, options);
    const line = lineAt(text, Math.max(0, text.indexOf(`"${name}"`)));
    if (complaint)
      config.faults.push(configFault(`“${name}” in ${CONFIG_FILE} ${complaint}, so it did not run.`, line));
    else if (state === 'on') config.rules.set(name, options as LintOptions);
  }
  return config;
}
