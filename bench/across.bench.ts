import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { createDispatcher } from '../core/api/dispatcher';
import { Session } from '../core/session/session';
import { printStory } from '../core/story/story-file';
import { memorySecrets } from '../core/workspace/host';
import type { Call } from '../shared/api/commands';
import { callThrough } from '../shared/api/transport';
import type { Table } from '../shared/story/table';
import { AMIGOS, inTemporaryFolder, median, timeInTurns, type Figure } from './measure';
import { item, story } from './scale/backlog';

const STORIES = 2000;
const SHARING = 20;

/** The stories of one outcome each take a band of amounts, and each has a condition of its own. One in 50 oversteps its band. */
function table(number: number, sharing: number): Table {
  const low = (number % sharing) * 100;
  const band = `[${low - (number % 50 === 1 ? 10 : 0)}..${low + 100})`;
  const rules = [
    [band, 'gold', '-', '-', '0'],
    [band, 'silver', 'under 48 hours', '-', `${number % 7}`],
    [band, 'silver', 'at least 2 days', 'Yes', '8'],
    [band, 'silver', 'at least 2 days', 'No', `${9 + (number % 2)}`],
  ];
  return {
    ...item(`t${number}x`),
    name: `Fees ${number}`,
    hitPolicy: 'unique',
    conditions: [
      { name: 'Amount', type: 'decimal', domain: band },
      { name: 'Tier', type: 'enum', domain: 'gold, silver' },
      { name: 'Notice', type: 'duration' },
      { name: `Has option ${number}`, type: 'boolean' },
    ],
    outcomes: [{ name: `Fee of plan ${Math.floor(number / sharing)}` }],
    rules: rules.map((cells, at) => ({
      id: `r${number}x${at}`,
      when: cells.slice(0, -1),
      then: cells.slice(-1),
    })),
  };
}

function connect(folder: string): Call {
  const host = { folder, configFolder: `${folder}-config`, productFolder: process.cwd(), env: {}, fetch };
  return callThrough(createDispatcher(new Session({ kind: 'cli', secrets: memorySecrets(), ...host })));
}

async function figuresFor(folder: string, sharing: number): Promise<Figure[]> {
  mkdirSync(path.join(folder, 'specs', 'stories'), { recursive: true });
  await connect(folder)('workspace.init', {});
  for (let number = 0; number < STORIES; number++) {
    const each = { ...story(number), tables: [table(number, sharing)] };
    writeFileSync(path.join(folder, 'specs', 'stories', `${each.id}.yaml`), printStory(each));
  }
  const times = timeInTurns(
    {
      all: { args: [AMIGOS, 'table', '--all'], cwd: folder, status: 1 },
      status: { args: [AMIGOS, 'status'], cwd: folder },
    },
    Number(process.env.AMIGOS_BENCH_ROUNDS ?? 3),
  );

  // Core answers the window, so this is the longest that a click can wait.
  const cold = connect(folder);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const { decisions } = await cold('across.decisions', {});
  await new Promise((resolve) => setTimeout(resolve, 5));
  delay.disable();
  const opening: number[] = [];
  for (let number = 0; number < 9; number++) {
    const start = performance.now();
    await cold('story.get', { story: story(number * 200).id });
    opening.push(performance.now() - start);
  }
  const found = decisions.flatMap(({ contradictions }) => contradictions).length;
  const shape = `${sharing.toLocaleString('en')} stories to an outcome`;
  return [
    {
      name: `amigos table --all to amigos status, ${shape}`,
      value: times.all / times.status,
      unit: '×',
      limit: 2,
      detail: `${times.all.toFixed(0)} against ${times.status.toFixed(0)} ms; ${found} contradictions`,
    },
    {
      name: 'longest wait for core meanwhile',
      value: delay.max / 1e6,
      unit: 'ms',
      ...(sharing === SHARING && { limit: 100 }),
    },
    { name: 'opening a story afterwards, median', value: median(opening), unit: 'ms', limit: 100 },
  ];
}

export function measure(): Promise<Figure[]> {
  return inTemporaryFolder(async (root) => [
    ...(await figuresFor(path.join(root, 'many'), SHARING)),
    ...(await figuresFor(path.join(root, 'one'), STORIES)),
  ]);
}
