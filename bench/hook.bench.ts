import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { AMIGOS, BARE_NODE, inTemporaryFolder, timeInTurns, type Figure, type Run } from './measure';

const SIZES = [10, 2000];
const ROUNDS = 41;
const LIMIT = 3;

function feature(number: number): string {
  const scenarios = [1, 2, 3, 4, 5].map(
    (times) => `
  Scenario: Renewal ${times} of loan ${number}
    Given a loan that was renewed ${times} times
    When the member renews the loan
    Then the due date moves by ${times} weeks
`,
  );
  return `Feature: Loan ${number}\n${scenarios.join('')}`;
}

function lockSuite(cwd: string, size: number): void {
  for (let number = 0; number < size; number++) {
    const folder = path.join(cwd, `features/area-${Math.floor(number / 20)}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, `loan-${number}.feature`), feature(number));
  }
  for (const args of [['init'], ['lock', 'features', '--as', 'owner'], ['install-hooks', '--only', 'claude']])
    execFileSync(process.execPath, [AMIGOS, ...args], { cwd, stdio: 'ignore' });
}

function runsIn(cwd: string): Record<string, Run> {
  const locked = path.join(cwd, 'features/area-0/loan-0.feature');
  const hook = (tool: string, input: object, status = 0, script = 'specs/gate.cjs'): Run => ({
    args: [script, 'hook'],
    cwd,
    input: JSON.stringify({ cwd, tool_name: tool, tool_input: input }),
    status,
  });
  const edit = (to: string): object => ({ file_path: locked, old_string: '3 weeks', new_string: to });
  return {
    'write to a source file': hook('Write', { file_path: path.join(cwd, 'src/loan.js'), content: '' }),
    'shell command': hook('Bash', { command: 'rm -rf build && npm test 2>&1 | tee test.log' }),
    'harmless edit of a locked file': hook('Edit', edit('3 weeks\n# note')),
    'refused edit': hook('Edit', edit('4 weeks'), 2),
    'refused edit, through amigos': hook('Edit', edit('4 weeks'), 2, AMIGOS),
  };
}

function measureSize(folder: string, size: number): Figure[] {
  lockSuite(folder, size);
  const { bare, ...times } = timeInTurns({ bare: BARE_NODE, ...runsIn(folder) }, ROUNDS);
  return Object.entries<number>(times).map(([name, ms]) => ({
    name: `${size} locked files, ${name}`,
    value: ms / bare,
    unit: '×',
    limit: LIMIT,
    detail: `${ms.toFixed(0)} ms against ${bare.toFixed(0)} ms for a bare Node start`,
  }));
}

export async function measure(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const size of SIZES) figures.push(...(await inTemporaryFolder((folder) => measureSize(folder, size))));
  return figures;
}
