import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { replaceFile } from '../core/files/replace-file';
import { git } from '../core/git/git';
import type { Call } from '../shared/api/commands';
import { failureOf } from '../shared/contract/failure';
import type { Story } from '../shared/story/story';
import { openWorkspace } from './open-workspace';
import { decideAll, type Decision } from './owner';
import type { RepositoryCase } from './repository-cases';
import { raisedIn, type Raised } from './score';

const PLAIN_PROMPT = 'Here is a user story. Ask the nine questions that most need an answer, one a line.';
const MOST_ROUNDS = 4;

/** How far a story has come. It is kept between runs, while somebody carries the requests to a model. */
export interface Progress {
  story: string;
  rounds: number;
  /** Rounds whose faults would have taken a second message. The owner sends none. */
  followUps: number;
  raised: Raised[];
  decisions: Decision[];
  /** `locked`, or why it could not be. */
  end?: string;
}

export interface Exchanged extends RepositoryCase {
  progress: Progress;
  story: Story;
  /** The questions of the one-line prompt, once it is answered. */
  plain?: string[];
  /** The answers that are still wanted. */
  waitsFor: string[];
}

function write(file: string, text: string): void {
  mkdirSync(path.dirname(file), { recursive: true });
  replaceFile(file, text);
}

async function setUp(
  call: Call,
  root: string,
  { files, authorities, draft }: RepositoryCase,
): Promise<Progress> {
  for (const [file, text] of Object.entries(files)) write(path.join(root, file), text);
  await git(root, ['init', '--quiet']);
  await call('workspace.init', {});
  await call('briefs.saveSettings', { authorities });
  await call('lock.adopt', { as: 'owner' });
  await git(root, ['add', '--all']);
  const { story } = await call('story.create', { draft });
  return { story: story.id, rounds: 0, followUps: 0, raised: [], decisions: [] };
}

async function lock(call: Call, story: string): Promise<string> {
  try {
    await call('lock.approve', { story, as: 'owner' });
    await call('lock.export', { stories: [story] });
    return 'locked';
  } catch (error) {
    return failureOf(error).message;
  }
}

/** Takes a story as far as the answers in `folder` allow, and leaves there the request that comes next. */
export async function exchange(
  folder: string,
  testCase: RepositoryCase,
  reviewer: string,
): Promise<Exchanged> {
  const { name, draft } = testCase;
  const waitsFor: string[] = [];
  const answerTo = (label: string | number, request: string): string | undefined => {
    const [asked, answered] = [`requests/${name}.${label}.md`, `answers/${name}.${label}.md`];
    if (existsSync(path.join(folder, answered))) return readFileSync(path.join(folder, answered), 'utf8');
    write(path.join(folder, asked), request);
    waitsFor.push(answered);
    return undefined;
  };

  const root = path.join(folder, 'work', name);
  const saved = `${root}.json`;
  for (const place of [root, path.join(folder, 'answers')]) mkdirSync(place, { recursive: true });
  const call = openWorkspace(root, { configFolder: path.join(folder, 'work/settings'), env: {} });
  const progress: Progress = existsSync(saved)
    ? JSON.parse(readFileSync(saved, 'utf8'))
    : await setUp(call, root, testCase);
  const { story } = progress;
  try {
    while (!progress.end) {
      const { request } = await call('personas.ask', { story });
      if (!request) progress.end = await lock(call, story);
      else if (progress.rounds === MOST_ROUNDS) progress.end = `No end after ${MOST_ROUNDS} rounds.`;
      else {
        const text = answerTo(progress.rounds + 1, request);
        if (text === undefined) break;
        const round = await call('personas.answer', { story, text, reviewer });
        const isNew = (one: Raised): boolean => !progress.raised.some((other) => other.text === one.text);
        progress.raised.push(...raisedIn(round.story).filter(isNew));
        progress.decisions.push(...(await decideAll(call, story)));
        progress.followUps += Number(round.followUp !== null);
        progress.rounds++;
      }
    }
  } catch (error) {
    waitsFor.push(`another answers/${name}.${progress.rounds + 1}.md: ${failureOf(error).message}`);
  }
  write(saved, JSON.stringify(progress, null, 2));
  const plain = answerTo('plain', `${PLAIN_PROMPT}\n\n${draft}`)
    ?.split('\n')
    .filter((line) => line.includes('?'));
  return { ...testCase, progress, story: (await call('story.get', { story })).story, plain, waitsFor };
}
