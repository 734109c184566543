import { behavioursOf, conflictsWith, type Example } from '../../shared/checks/conflicting-outcomes';
import { findingOf, type Fault, type Finding } from '../../shared/checks/finding';
import { frameFaults, scenarioFaults, syntaxFault } from '../../shared/checks/scenario-faults';
import { behaveSyntax } from '../../shared/gherkin/behave';
import { isMarkdownFeature } from '../../shared/gherkin/feature-name';
import { fromMarkdown } from '../../shared/gherkin/from-markdown';
import { scenarioIdsIn, storyIdsIn } from '../../shared/gherkin/id-tags';
import { isKarateFeature } from '../../shared/gherkin/karate';
import { parseGherkin } from '../../shared/gherkin/parse-scenario';
import { placedIn, tagsOf } from '../../shared/gherkin/walk';
import type { Story } from '../../shared/story/story';
import { withUnixLineEndings } from '../../shared/text/decode-text';
import { readStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { findingsInForce } from './findings-in-force';
import type { LintConfig } from './lint/config';
import type { SeenNames } from './lint/duplicate-names';
import { configFindings, lintParsed, withLint } from './lint-feature';

type Located = Fault & { item?: string };

interface CheckedFile {
  file: string;
  story?: string;
  faults: Located[];
  examples: (Example & { line: number; item?: string })[];
}

function checkGherkin(
  file: string,
  source: string,
  config: LintConfig,
  seen: SeenNames,
  language?: string,
): CheckedFile {
  const lines = source.split('\n');
  const { parsed, faults } = parseGherkin(source, language);
  if (!parsed) return { file, faults: faults.map(syntaxFault), examples: [] };
  const { feature } = parsed;
  const lint = lintParsed(config, { feature, file, lines }, seen);
  if (!feature) return { file, faults: lint, examples: [] };

  const isScript = isKarateFeature(feature);
  const scenarios = placedIn(feature).map(({ scenario, backgrounds }) => ({
    scenario,
    background: backgrounds.flatMap(({ steps }) => steps),
    item: scenarioIdsIn(tagsOf(scenario))[0],
  }));
  const own = scenarios.flatMap(({ scenario, background, item }) =>
    scenarioFaults(scenario, feature.language, lines, background, isScript).map((fault) => ({
      ...fault,
      item,
    })),
  );
  return {
    file,
    story: storyIdsIn(tagsOf(feature))[0],
    faults: withLint([...frameFaults(feature, lines), ...own], lint),
    examples: scenarios.map(({ scenario, background, item }) => ({
      home: { id: file, name: `${file}:${scenario.location.line}` },
      name: scenario.name,
      behaviours: isScript ? [] : behavioursOf(scenario, background),
      line: scenario.location.line,
      item,
    })),
  };
}

const ABOUT_LAYOUT =
  /^(?:indentation|file-name|no-trailing-spaces|no-multiple-empty-lines|one-space-between-tags|no-empty-file|no-files-without-scenarios)$/;

function checkFile(file: string, text: string, config: LintConfig, seen: SeenNames): CheckedFile {
  const source = withUnixLineEndings(text);
  if (isMarkdownFeature(file)) {
    const { text: plain, language, faults } = fromMarkdown(source);
    if (faults.length > 0) return { file, faults: faults.map(syntaxFault), examples: [] };
    const rules = new Map([...config.rules].filter(([name]) => !ABOUT_LAYOUT.test(name)));
    return checkGherkin(file, plain, { ...config, rules }, seen, language);
  }
  const behave = behaveSyntax(source);
  const unread = behave ? checkGherkin(file, source, config, new Map()).faults : [];
  const lost = unread.filter(({ check }) => check === 'step-as-description');
  // One step in lower case is a slip, and its own finding says so better.
  if (!behave || !(lost.length > 1 || unread.some(({ check }) => check === 'syntax')))
    return checkGherkin(file, source, config, seen);
  const checked = checkGherkin(file, behave.standard, config, seen);
  return {
    ...checked,
    faults: [{ ...syntaxFault(behave.fault), ...(lost[0] && { check: lost[0].check }) }, ...checked.faults],
  };
}

function storyIfReadable(workspace: Workspace | undefined, id?: string): Story | undefined {
  try {
    return workspace && id ? readStory(workspace, id) : undefined;
  } catch {
    // The file is still worth checking; only the story's dismissals are missing.
    return undefined;
  }
}

/** Checks and lints feature files, each alone and beside the others. What a file's story dismissed stays dismissed. */
export function checkFeatures(
  workspace: Workspace | undefined,
  config: LintConfig,
  files: { file: string; text: string }[],
): { findings: Finding[]; scenarios: number } {
  const seen: SeenNames = new Map();
  const checked = files.map(({ file, text }) => checkFile(file, text, config, seen));
  const examples = checked.flatMap((result) => result.examples);
  const conflictOf = conflictsWith(examples);
  const findings = checked.flatMap(({ file, story, faults, examples: own }) => {
    const conflicts = own.flatMap((example): Located | [] => {
      const fault = conflictOf(example);
      return fault ? { ...fault, line: example.line, item: example.item } : [];
    });
    const all = [...faults, ...conflicts].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
    return findingsInForce(
      workspace,
      storyIfReadable(workspace, story),
      all.map((fault) => findingOf(fault, { file, story, item: fault.item })),
    );
  });
  return {
    findings: [...(files.length > 0 ? configFindings(config) : []), ...findings],
    scenarios: examples.length,
  };
}
