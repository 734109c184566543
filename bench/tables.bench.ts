import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { TableContent } from '../shared/story/table';
import { analyseWithin } from '../shared/tables/analyse';
import { asCsv, asDmn, completeTable, tangledTable } from './generate-table';
import {
  AMIGOS,
  BARE_NODE,
  inTemporaryFolder,
  median,
  peakMegabytes,
  timeInTurns,
  type Figure,
  type Run,
} from './measure';

const FRAME_MS = 16;

/** Leaves out a tenth of a complete table's rules. */
function withGaps(rules: number, pinwheels = 0): TableContent {
  const table = completeTable({ rules: Math.ceil(rules / 0.9), conditions: 7, seed: 1, pinwheels });
  return { ...table, rules: table.rules.slice(0, rules) };
}

function reanalysis(): Figure {
  const table = withGaps(50);
  const before = process.cpuUsage();
  const times = Array.from({ length: 50 }, () => {
    const start = performance.now();
    analyseWithin(table);
    return performance.now() - start;
  });
  const { user, system } = process.cpuUsage(before);
  const detail = `${((user + system) / 1000 / times.length).toFixed(1)} ms of processor time each`;
  return {
    name: 're-analysis of 50 rules × 7 conditions',
    value: median(times),
    unit: 'ms',
    limit: FRAME_MS,
    detail,
  };
}

export function measure(): Promise<Figure[]> {
  const frame = reanalysis();
  return inTemporaryFolder((folder) => {
    const run = (file: string, content: string): Run => {
      writeFileSync(path.join(folder, file), content);
      return { args: [AMIGOS, 'table', file, '--json'], cwd: folder, status: 1 };
    };
    const held = {
      '1,500 rules × 7 conditions, DMN': run('tree.dmn', asDmn(withGaps(1500))),
      '1,500 rules × 7 conditions, CSV': run('tree.csv', asCsv(withGaps(1500))),
      '1,500 interlocking rules × 7 conditions, DMN': run('pinwheels.dmn', asDmn(withGaps(1500, 0.5))),
    };
    const free = {
      '10,000 rules × 7 conditions, DMN': run('limit.dmn', asDmn(withGaps(10_000))),
      'a gap in countless pieces, 40 conditions': run(
        'tangled.dmn',
        asDmn(tangledTable({ rules: 40, conditions: 40, seed: 1 })),
      ),
    };
    const times = timeInTurns<string>({ bare: BARE_NODE, ...held, ...free }, 7);
    const bare = times.bare ?? NaN;
    const figures = Object.entries({ ...held, ...free }).flatMap(([name, each]): Figure[] => {
      const ms = times[name] ?? NaN;
      const detail = `${ms.toFixed(0)} ms against ${bare.toFixed(0)} ms for bare Node`;
      return [
        { name, value: ms / bare, unit: '×', limit: name in held ? 15 : undefined, detail },
        { name: '  peak memory', value: peakMegabytes(each), unit: 'MB', limit: 300 },
      ];
    });
    return [...figures, frame];
  });
}
