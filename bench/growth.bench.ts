import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { AMIGOS, inTemporaryFolder, timeInTurns, type Figure, type Run } from './measure';

/** Ten times the size may cost ten times as much, and a fifth more for noise. */
const LIMIT = 12;
const STORIES = 2000;
const SCENARIOS = 300;
const DRAFT_CHARACTERS = 19_500;

const DRIFTS: Record<string, (feature: string) => string> = {
  changed: (feature) => feature.replaceAll('14 days', '15 days'),
  'commented-out': (feature) => feature.replace(/^ /gm, '# '),
  removed: (feature) => feature.slice(0, feature.indexOf('\n\n') + 1),
};

const envIn = (cwd: string): Record<string, string> => ({ AMIGOS_CONFIG_DIR: path.join(cwd, '.user') });
const command = (cwd: string, ...args: string[]): Run => ({ args: [AMIGOS, ...args], cwd, env: envIn(cwd) });
const remove = (...parts: string[]): void => rmSync(path.join(...parts), { recursive: true, force: true });

function amigos(cwd: string, ...args: string[]): void {
  execFileSync(process.execPath, [AMIGOS, ...args], { cwd, env: { ...process.env, ...envIn(cwd) } });
}

function featureOf(story: number, scenarios: number): string {
  const scenario = (at: number): string => `
  Scenario: Renewal ${at} of loan ${story}
    Given loan ${story} was renewed ${at} times
    When the member renews it
    Then it is due in 14 days
`;
  return `Feature: Loan ${story}\n${Array.from({ length: scenarios }, (_, at) => scenario(at)).join('')}`;
}

/** A workspace in which every story is locked. */
function lockedSuite(cwd: string, stories: number, scenarios: number): string {
  mkdirSync(path.join(cwd, 'features'), { recursive: true });
  for (let story = 0; story < stories; story++)
    writeFileSync(path.join(cwd, 'features', `${story}.feature`), featureOf(story, scenarios));
  amigos(cwd, 'init');
  if (stories > 0) amigos(cwd, 'lock', 'features', '--as', 'owner');
  return cwd;
}

function firstStory(cwd: string): string {
  return path.parse(readdirSync(path.join(cwd, 'specs', 'stories'))[0] ?? '').name;
}

function restoring(cwd: string, drift: (feature: string) => string): Run {
  const file = path.join(cwd, 'features', '0.feature');
  const drifted = drift(readFileSync(file, 'utf8'));
  return { ...command(cwd, 'restore'), prepare: () => writeFileSync(file, drifted) };
}

function restoringFiles(cwd: string): Run {
  const everyTenth = readdirSync(path.join(cwd, 'features')).filter((_, at) => at % 10 === 0);
  return {
    ...command(cwd, 'restore'),
    prepare: () => everyTenth.forEach((file) => remove(cwd, 'features', file)),
  };
}

function raising(cwd: string): Run {
  const asked = [
    '--question',
    'How long is a loan renewed for?',
    '--option',
    'A week',
    '--option',
    'A month',
  ];
  return {
    ...command(cwd, 'brief', 'new', firstStory(cwd), ...asked, '--offline'),
    prepare: () => remove(cwd, 'specs', 'briefs'),
  };
}

/** Its rules all differ, and have the numbers, conditions and vague words that the personas take up. */
function refining(cwd: string, characters: number): Run {
  let draft = 'As a member, I want to renew a loan, so that I avoid a fine.\n\n';
  for (let kind = 0; draft.length < characters; kind++) {
    draft += `- A loan of kind ${kind} can be renewed at most ${2 + (kind % 7)} times.\n`;
    draft += `- If a loan of kind ${kind} is more than ${kind + 1} days late, the member is told quickly.\n`;
  }
  writeFileSync(path.join(cwd, `${characters}.md`), draft);
  return {
    ...command(cwd, 'refine', `${characters}.md`, '--offline'),
    prepare: () => remove(cwd, 'specs', 'stories'),
  };
}

function growth<Size>(name: string, [less, more]: [Size, Size], run: (size: Size) => Run): Figure {
  const { small, large } = timeInTurns({ small: run(less), large: run(more) }, 3);
  const detail = `${large.toFixed(0)} against ${small.toFixed(0)} ms`;
  return { name, value: large / small, unit: '×', limit: LIMIT, detail };
}

export function measure(): Promise<Figure[]> {
  return inTemporaryFolder((root) => {
    const suite = (stories: number, scenarios: number): string =>
      lockedSuite(path.join(root, `${stories}-of-${scenarios}`), stories, scenarios);
    const long: [string, string] = [suite(1, SCENARIOS), suite(1, 10 * SCENARIOS)];
    const many: [string, string] = [suite(STORIES, 1), suite(10 * STORIES, 1)];
    const empty = suite(0, 0);
    const among = `${10 * STORIES} locked stories against ${STORIES}`;
    return [
      ...Object.entries(DRIFTS).map(([how, drift]) =>
        growth(`restore of ${10 * SCENARIOS} ${how} scenarios against ${SCENARIOS}`, long, (cwd) =>
          restoring(cwd, drift),
        ),
      ),
      growth(`restore of every tenth file among ${among}`, many, restoringFiles),
      growth(`status of ${among}`, many, (cwd) => command(cwd, 'status')),
      growth(`check of one among ${among}`, many, (cwd) => command(cwd, 'check', firstStory(cwd))),
      growth(`brief new among ${among}`, many, raising),
      growth(
        `refine --offline of a draft of ${DRAFT_CHARACTERS / 100} KB against ${DRAFT_CHARACTERS / 1000}`,
        [DRAFT_CHARACTERS, 10 * DRAFT_CHARACTERS],
        (characters) => refining(empty, characters),
      ),
    ];
  });
}
