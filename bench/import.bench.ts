import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { AMIGOS, inTemporaryFolder, timeInTurns, type Figure, type Run } from './measure';

const BACKLOGS: Record<string, (numbers: number[]) => string> = {
  csv: (numbers) =>
    [
      'Issue key,Summary,Description',
      ...numbers.map((n) => `LIB-${n},Report ${n},"As a *clerk*, I want report ${n}\n* by month"`),
    ].join('\n'),
  md: (numbers) =>
    numbers.map((n) => `## Report ${n}\n\nAs a clerk, I want report ${n}\n\n- by month\n`).join('\n'),
};

export function measure(): Promise<Figure[]> {
  return inTemporaryFolder((cwd) => {
    execFileSync(process.execPath, [AMIGOS, 'init'], { cwd });
    return Object.entries(BACKLOGS).map(([kind, write]): Figure => {
      const preview = (stories: number): Run => {
        const file = `${stories}.${kind}`;
        writeFileSync(path.join(cwd, file), write(Array.from({ length: stories }, (_, at) => at)));
        return { args: [AMIGOS, 'import', '--dry-run', file], cwd };
      };
      const { small, large } = timeInTurns({ small: preview(800), large: preview(8000) }, 3);
      const detail = `${Math.round(large)} ms against ${Math.round(small)} ms`;
      return {
        name: `Import preview of ${kind}, 8,000 stories against 800`,
        value: large / small,
        unit: '×',
        limit: 10,
        detail,
      };
    });
  });
}
