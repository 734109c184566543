import { diffLines } from 'diff';
import { scenarioTag } from '../../shared/gherkin/id-tags';
import { PROBLEM_TITLES, type Problem, type Verdict } from '../../shared/lock/problem';
import { plural } from '../../shared/text/plural';

const LINES_SHOWN = 14;
const extent = ({ scenarios, stories }: Verdict): string =>
  `${plural(scenarios, 'locked scenario')} in ${plural(stories, 'story', 'stories')}`;

/** The lines that differ, with one on either side. */
export function shortDiff(
  before: string | null = null,
  after: string | null = null,
  most = LINES_SHOWN,
): string[] {
  const lines = diffLines(before === null ? '' : `${before}\n`, after === null ? '' : `${after}\n`).flatMap(
    ({ added, removed, value }) =>
      value
        .split('\n')
        .slice(0, -1)
        .map((line) => `${added ? '+' : removed ? '-' : ' '} ${line}`.trimEnd()),
  );
  const isNear = (at: number): boolean =>
    [at - 1, at, at + 1].some((near) => /^[+-]/.test(lines[near] ?? ''));
  const shown = lines.flatMap((line, at) =>
    isNear(at) ? line : at > 0 && isNear(at - 1) && at < lines.length - 1 ? '  …' : [],
  );
  if (shown.at(-1) === '  …') shown.pop();
  if (shown.length <= most + 1) return shown;
  return [...shown.slice(0, most), `  … and ${plural(shown.length - most, 'more line')}`];
}

function details({ message, before, after }: Problem): string[] {
  return [message, ...shortDiff(before, after).map((line) => `  ${line}`)];
}

/** Each problem with its place. Advice that the next one shares is given once. */
export function problemLines(problems: Problem[]): string[] {
  return problems.flatMap((problem, at) => [
    `${problem.file}${problem.line ? `:${problem.line}` : ''}: ${PROBLEM_TITLES[problem.kind]}`,
    ...details(problem).map((line) => `  ${line}`),
    ...(problems[at + 1]?.fix === problem.fix ? [] : [`  Next: ${problem.fix}`]),
    '',
  ]);
}

function forPeople(verdict: Verdict): string {
  const { ok, problems, notices, review } = verdict;
  const steps = review.map(({ file, added, removed }) => `  ${file} (+${added} -${removed})`);
  const passed = verdict.stories > 0 ? `Intact: ${extent(verdict)}.` : 'Nothing is locked yet.';
  return [
    ...problemLines(problems),
    ...(steps.length > 0 ? ['Step code changed. No hash covers it, so review it:', ...steps, ''] : []),
    ok ? passed : `The gate found ${plural(problems.length, 'problem')} (${extent(verdict)}).`,
    ...notices,
  ].join('\n');
}

function xml(text: string): string {
  return text
    .replace(/[^\t\n\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '')
    .replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function junit(verdict: Verdict): string {
  const failures = verdict.problems.map((problem) => {
    const { kind, file, line, scenario, message, fix } = problem;
    const name = `${PROBLEM_TITLES[kind]}${scenario ? ` ${scenarioTag(scenario)}` : ''}${line ? ` at line ${line}` : ''}`;
    const body = xml([...details(problem), fix].join('\n'));
    return `    <testcase classname="${xml(file)}" name="${xml(name)}" file="${xml(file)}">
      <failure type="${kind}" message="${xml(message)}">${body}</failure>
    </testcase>`;
  });
  const cases = verdict.ok ? [`    <testcase classname="amigos" name="${extent(verdict)}"/>`] : failures;
  const notes = [...verdict.notices, ...verdict.review.map(({ file }) => `Review the step code in ${file}.`)];
  const counts = `tests="${cases.length}" failures="${failures.length}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite name="amigos verify" ${counts}>`,
    ...cases,
    ...(notes.length > 0 ? [`    <system-out>${xml(notes.join('\n'))}</system-out>`] : []),
    '  </testsuite>',
    '</testsuites>',
  ].join('\n');
}

/** A workflow command. Its text is escaped, so no scenario can issue one of its own. */
function annotation(
  level: string,
  text: string,
  properties: Record<string, string | number | null> = {},
): string {
  const fields = Object.entries(properties)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  return `::${[level, fields.join(',')].join(' ').trim()}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`;
}

function github(verdict: Verdict, place: (file: string) => string): string {
  return [
    ...verdict.problems.map((problem) =>
      annotation('error', [...details(problem), problem.fix].join('\n'), {
        file: place(problem.file),
        line: problem.line,
        title: PROBLEM_TITLES[problem.kind],
      }),
    ),
    ...verdict.review.map(({ file, added, removed }) =>
      annotation('warning', `No hash covers this change (+${added} -${removed}).`, {
        file: place(file),
        title: 'Review this step code',
      }),
    ),
    ...verdict.notices.map((notice) => annotation('notice', notice)),
    forPeople({ ...verdict, notices: [], review: [] })
      .split('\n')
      .at(-1),
  ].join('\n');
}

/** `place` turns a workspace's path into the repository's. */
export const FORMATS = {
  text: forPeople,
  json: (verdict: Verdict): string => JSON.stringify(verdict, null, 2),
  junit,
  github,
} satisfies Record<string, (verdict: Verdict, place: (file: string) => string) => string>;
