import { describeFailure } from '../contract/failure';
import { fenced, prefixLines, tableLines } from '../markdown/print';
import { describeGuard } from './guard-mark';
import {
  FACT_NAMES,
  FACT_TITLES,
  type ClaimEvidence,
  type DatedProof,
  type Fact,
  type ScenarioEvidence,
  type StoryEvidence,
} from './story-evidence';
import {
  CONCLUSION_TITLES,
  describeCode,
  describeFault,
  describeRun,
  ENVELOPE_TITLES,
  fileLists,
} from './wording';

const MARKS: Record<Fact['state'], string> = {
  yes: '✓ ',
  no: '✗ ',
  unclear: '? ',
  stale: '',
  'not-measured': '',
};

/** People's words and a runner's output stay text, whatever Markdown would make of them. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|~&#$]/g, '\\$&');
}

function codeLines(lines: string[]): string {
  return prefixLines(fenced(lines.join('\n'), ''), '  ');
}

function cell({ state, label }: Fact): string {
  return state === 'not-measured' && label === 'Not measured' ? 'not measured' : MARKS[state] + plain(label);
}

function overview(claims: ClaimEvidence[]): string[] {
  return tableLines([
    ['Claim', ...Object.values(FACT_TITLES)],
    ...claims.map(({ text, facts }) => [plain(text), ...FACT_NAMES.map((name) => cell(facts[name]))]),
  ]);
}

function scenarioLines({ id, name, facts, failing, conclusion, guard }: ScenarioEvidence): string[] {
  const lines = FACT_NAMES.flatMap((factName) => {
    const fact = facts[factName];
    return [
      `- ${FACT_TITLES[factName]}: ${cell(fact)}${fact.state === 'not-measured' ? '' : `. ${plain(fact.detail)}`}`,
      ...(fact.points ?? []).map((point) => `  - ${plain(point)}`),
      ...(fact.output?.length ? [codeLines(fact.output)] : []),
    ];
  });
  if (guard) lines.push(`- ${plain(describeGuard(guard))}`);
  if (conclusion && conclusion.kind !== 'review') {
    const { kind, by, at, reason } = conclusion;
    lines.push(
      `- Conclusion: ${CONCLUSION_TITLES[kind]} (${plain(by)}, ${at.slice(0, 10)}). ${plain(reason)}`,
    );
  } else if (failing) lines.push('- Conclusion: none yet.');
  return ['', `### ${plain(name)} (${id})`, '', ...lines];
}

function proofLines(proof: DatedProof): string[] {
  const { at, by, imported, stale, errors, notices, faults, envelope, runs } = proof;
  const how = imported ? `Imported from ${plain(imported)}` : `Run by ${plain(by)}`;
  const failures = ENVELOPE_TITLES.flatMap(([state, title]) => {
    const names = envelope.flatMap((other) =>
      other.state === state ? `${other.name} (${other.file}:${other.line})` : [],
    );
    return names.length > 0 ? [`- ${title}:`, ...names.map((name) => `  - ${plain(name)}`)] : [];
  });
  return [
    '',
    `### ${at.slice(0, 16).replace('T', ' ')} UTC${stale ? ' (stale)' : ''}`,
    '',
    `- ${how}, on ${describeCode(proof)}`,
    ...errors.map((error) => `- Error: ${plain(error)}`),
    ...notices.map((notice) => `- ${plain(notice)}`),
    ...faults.map((fault) => `- Fault ${plain(fault.name)}: ${plain(describeFault(fault))}`),
    ...failures,
    ...fileLists(proof).map(([title, files]) => `- ${plain(title)}: ${plain(files.join(', '))}`),
    ...runs.flatMap((run) => [
      `- ${plain(describeRun(run))}`,
      codeLines([`$ ${run.command}`, ...run.output]),
    ]),
  ];
}

function storyLines({ title, exported, claims, proofs, unreadable }: StoryEvidence): string[] {
  const heading = [`# Evidence: ${plain(title)}`, ''];
  if (!exported) return [...heading, 'Not measured: this story is not approved and exported yet.'];
  return [
    ...heading,
    ...unreadable.flatMap((failure) => [`> Left out: ${plain(describeFailure(failure))}`, '']),
    ...overview(claims),
    ...claims.flatMap(({ text, scenarios }) =>
      scenarios.length > 0 ? ['', `## ${plain(text)}`, ...scenarios.flatMap(scenarioLines)] : [],
    ),
    ...(proofs.length > 0 ? ['', '## Runs', ...proofs.flatMap(proofLines)] : []),
  ];
}

/** The Markdown report. */
export function printEvidence(stories: StoryEvidence[]): string {
  return `${stories.map((story) => storyLines(story).join('\n')).join('\n\n')}\n`;
}
