import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Refusal } from '../../core/hooks/agent/judge-write';
import { shellWord } from '../../core/hooks/shell-word';
import { describePlace } from '../../shared/contract/failure';
import { scenarioTag } from '../../shared/gherkin/id-tags';
import { shortDiff } from '../lock/formats';

const PROBLEMS_SHOWN = 3;

function commandFrom(cwd: string, { workspace }: Refusal): string {
  const script = workspace && path.join(workspace.root, workspace.script);
  return script && existsSync(script)
    ? `node ${shellWord(path.relative(cwd, script).replaceAll(path.sep, '/'))}`
    : 'amigos';
}

/** What the agent reads: why not, and what to do instead. */
export function wordRefusal(refusal: Refusal, cwd: string): string {
  const { reason, problems = [], story } = refusal;
  const details = problems
    .slice(0, PROBLEMS_SHOWN)
    .flatMap(({ file, line, message, before, after }) => [
      `${describePlace({ file, line: line ?? undefined })}: ${message}`,
      ...shortDiff(before, after).map((row) => `  ${row}`),
    ]);
  if (problems.length > PROBLEMS_SHOWN) details.push(`… and ${problems.length - PROBLEMS_SHOWN} more.`);
  const about = problems.find(({ kind, scenario }) => kind === 'changed' && scenario)?.scenario;
  return [
    `Three Amigos refused this. ${reason}`,
    ...details,
    '',
    'Do not look for another way to make this change: CI checks it too. Make the code meet the approved scenarios.',
    'If one of them is wrong or unclear, raise a brief, tell the user, and go on with other work:',
    `  ${commandFrom(cwd, refusal)} brief new ${story ?? 'STORY'}${about ? ` --about ${scenarioTag(about)}` : ''} --question "…?" --option "…" --option "…"`,
  ].join('\n');
}
