import type { Background, Feature, Rule, Scenario, Step } from '@cucumber/messages';
import { isAboutBehave } from '../gherkin/behave';
import { hasComputedRows, isKarate } from '../gherkin/karate';
import { keywordsFor, STEP_KINDS } from '../gherkin/keywords';
import type { SyntaxFault } from '../gherkin/parse-scenario';
import { byPhase, phasesOf } from '../gherkin/phases';
import { contentOf } from '../gherkin/step-data';
import { nodesOf } from '../gherkin/walk';
import { quoted } from '../text/plain-text';
import type { Fault } from './finding';
import { weakOutcome, WEAKNESSES } from './weak-oracle';

export function syntaxFault({ line, message }: SyntaxFault): Fault {
  if (isAboutBehave(message))
    return {
      check: 'syntax',
      message,
      fix: 'Change those lines; the scenarios stay the same.',
      line,
      cause: message,
    };
  const fix = message.includes('\u00a0')
    ? 'The line holds a no-break space, as pasted text often does. Type a plain space in its place.'
    : 'Start each line with a keyword, such as Given, When, Then or And.';
  return { check: 'syntax', message, fix, line, cause: message };
}

function missingOutcome({ steps, name, location }: Scenario): Fault[] {
  // Steps that all begin with "*" do not say which is the outcome.
  if (phasesOf(steps).includes('then') || steps.at(-1)?.keywordType === 'Unknown') return [];
  const what =
    steps.length > 0 ? 'has no Then step, so it checks nothing' : 'has no steps, so it always passes';
  const message = `${name ? quoted(name) : 'This scenario'} ${what}.`;
  const fix = 'Add a Then step that says what somebody can observe afterwards.';
  return [{ check: 'no-outcome', message, fix, line: location.line, cause: steps.map(contentOf).join('\n') }];
}

function weakOracle({ steps }: Scenario, background: readonly Step[]): Fault[] {
  const weak = weakOutcome([...byPhase(background).given, ...steps]);
  if (!weak) return [];
  const { reason, fix } = WEAKNESSES[weak.weakness];
  const message = `${quoted(weak.step.text)} ${reason}.`;
  const cause = byPhase(steps).then.map(contentOf).join('\n');
  return [{ check: 'weak-oracle', message, fix, line: weak.step.location.line, cause }];
}

// Going somewhere and filling something in lead up to an action; these verbs are one.
const DEED =
  /^(?:I|we|they|s?he|(?:the|an?) \w+) (?:also |then )?(?:save|submit|pay|delete|cancel|approve|reject|publish|send|refund|renew|return|register|book|transfer|upload|export|import|archive|create|place|(?:log|sign)s? (?:in|out))s?\b/i;

function secondAction(steps: readonly Step[]): Step | undefined {
  const phases = phasesOf(steps);
  const actions = steps.filter((_step, at) => phases[at] === 'when');
  const firstOutcome = phases.indexOf('then', phases.indexOf('when'));
  return (
    steps.find((_step, at) => firstOutcome >= 0 && at > firstOutcome && phases[at] === 'when') ??
    actions.filter(({ keywordType }) => keywordType === 'Action')[1] ??
    actions.filter(({ text }) => DEED.test(text))[1]
  );
}

function actionFaults({ steps }: Scenario): Fault[] {
  const step = secondAction(steps);
  if (!step) return [];
  return [
    {
      check: 'several-actions',
      message: `${quoted(step.text)} is a second action, so a failure would not say which one broke.`,
      fix: 'Make the earlier action a Given, or give each action its own scenario.',
      line: step.location.line,
      cause: step.text,
    },
  ];
}

function exampleFaults({ keyword, name, steps, examples, location }: Scenario, language: string): Fault[] {
  const isOutline = examples.length > 0 || keywordsFor(language, 'scenarioOutline').includes(keyword);
  if (!isOutline) return [];
  if (examples.every(({ tableBody }) => tableBody.length === 0)) {
    const message = `${quoted(name)} has no example rows, so it never runs with real values.`;
    const fix = 'Add an Examples table with a row of values, or make it a plain scenario.';
    return [{ check: 'no-examples', message, fix, line: location.line, cause: name }];
  }
  const columns = examples.flatMap(({ tableHeader }) => tableHeader?.cells ?? []);
  const used = [name, ...steps.map((step) => contentOf(step) + (step.docString?.mediaType ?? ''))].join('\n');
  const unused = columns
    .filter(({ value }) => value && !used.includes(`<${value}>`))
    .map(({ value, location: { line } }): Fault => {
      const message = `No step uses the column ${quoted(value)}, so its values are never checked.`;
      return {
        check: 'unused-column',
        message,
        fix: `Use <${value}> in a step, or remove the column.`,
        line,
        cause: value,
      };
    });
  const unknown = steps.flatMap(({ text, location: { line } }) =>
    [...new Set(text.match(/<[\p{L}_][^<>]{0,60}>/gu))]
      .filter((mark) => !columns.some(({ value }) => `<${value}>` === mark))
      .map((mark): Fault => {
        const message = `No Examples column is named ${mark}, so the step gets those very characters.`;
        return {
          check: 'unknown-placeholder',
          message,
          fix: 'Add the column, or correct the name.',
          line,
          cause: mark,
        };
      }),
  );
  return [...unused, ...unknown];
}

function opensWith(line: string, keywords: readonly string[]): string | undefined {
  const lower = line.toLowerCase();
  return keywords
    .map((keyword) => keyword.trim())
    .find((keyword) => lower.startsWith(keyword.toLowerCase()) && /^[\s:,]/.test(line.slice(keyword.length)));
}

type Described = Feature | Rule | Background | Scenario;

function lostLines(node: Described, language: string): string[] {
  const lines = node.description.split('\n').map((line) => line.trim());
  if (!node.description) return [];
  if (!('steps' in node)) {
    // Prose may well start a line with "When". A heading with properly spelled steps under it is no prose.
    const isStep = (line = ''): boolean =>
      keywordsFor(language, 'given', 'when').some((word) => line.startsWith(word));
    const headings = keywordsFor(language, 'scenario', 'scenarioOutline', 'background');
    return lines.filter((line, at) => opensWith(line, headings) && isStep(lines[at + 1]));
  }
  const keywords = keywordsFor(language, ...STEP_KINDS);
  // The line after a wrapped one is prose, whatever its first word.
  const firstProse = lines.findIndex((line) => line && !opensWith(line, keywords));
  const lost = lines.slice(0, firstProse < 0 ? undefined : firstProse).filter(Boolean);
  const misspelt =
    lines.length === 1 && /^(?:gi[vb]\w{0,3}|gvien|whe?n\w?|wehn|teh?n|thne)\s/i.test(lines[0] ?? '');
  return misspelt ? lines : lost;
}

/** Lines that were meant as steps or scenarios, and that the parser took for description. `lines` is the whole text. */
function descriptionFaults(node: Described, language: string, lines: string[]): Fault[] {
  let after = node.location.line;
  return lostLines(node, language).map((text) => {
    while (after < lines.length && lines[after]?.trim() !== text) after++;
    return {
      check: 'step-as-description',
      message: `${quoted(text)} is read as description, so it never runs.`,
      fix:
        'steps' in node
          ? 'Write the keyword exactly, with a capital and then a space: “Given …”.'
          : 'Write the keyword exactly, with a capital and a colon: “Scenario: …”.',
      line: after < lines.length ? ++after : node.location.line,
      cause: text,
    };
  });
}

/** What the parser took for description outside the scenarios. */
export function frameFaults(feature: Feature, lines: string[]): Fault[] {
  return nodesOf(feature).flatMap((node) =>
    'examples' in node ? [] : descriptionFaults(node, feature.language, lines),
  );
}

/** The faults that the parser's tree shows by itself. Every error is among them. */
export function structureFaults(
  scenario: Scenario,
  language: string,
  lines: string[],
  isScript = isKarate(scenario),
): Fault[] {
  const lost = descriptionFaults(scenario, language, lines);
  // In Karate any step can assert, and each column is a variable that called files see too.
  if (isScript) {
    const rowless = hasComputedRows(scenario) ? [] : exampleFaults(scenario, language);
    return [...lost, ...rowless.filter(({ check }) => check === 'no-examples')];
  }
  const outcome = lost.length > 0 && scenario.steps.length === 0 ? [] : missingOutcome(scenario);
  return [...lost, ...outcome, ...exampleFaults(scenario, language)];
}

export function scenarioFaults(
  scenario: Scenario,
  language: string,
  lines: string[],
  background: readonly Step[] = [],
  isScript = isKarate(scenario, background),
): Fault[] {
  if (isScript) return structureFaults(scenario, language, lines, true);
  return [
    ...structureFaults(scenario, language, lines),
    ...(language === 'en' ? weakOracle(scenario, background) : []),
    ...actionFaults(scenario),
  ];
}
