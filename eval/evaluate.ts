import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { replaceFile } from '../core/files/replace-file';
import { BUILT_IN } from '../shared/story/item';
import { personaSchema } from '../shared/story/personas';
import { describeTokens, sumTokens } from '../shared/story/models';
import { readCases } from './cases';
import { openWorkspace, type User } from './open-workspace';
import { play, type Played } from './play';

export interface EvalFlags {
  stories?: number;
  rounds: number;
  offline?: boolean;
  out?: string;
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

export function evalCommand(defaults: Pick<EvalFlags, 'stories' | 'rounds'>): Command {
  return new Command()
    .option('--stories <count>', 'only the first so many', count, defaults.stories)
    .option('--rounds <count>', 'the most rounds for one story', count, defaults.rounds)
    .option('--out <file>', 'also write every story and its score there, as JSON');
}

export function summarise(played: Played[]): Record<string, string> {
  const total = (some: Played[], of: (one: Played) => number): number =>
    some.reduce((sum, one) => sum + of(one), 0);
  const sound = played.filter(({ isSound }) => isSound);
  const flawed = played.filter(({ isSound }) => !isSound);
  const ended = played.flatMap(({ rounds }) => rounds ?? []);
  const found = total(played, (one) => one.found.length);
  const mean = (ended.reduce((sum, rounds) => sum + rounds, 0) / ended.length).toFixed(1);
  return {
    Stories: `${played.length}, of which ${sound.length} sound`,
    'Gaps found': `${found} of ${found + total(played, ({ missed }) => missed.length)}`,
    'False alarms in sound stories': `${total(sound, ({ others }) => others.length)}, in ${sound.filter(({ others }) => others.length > 0).length} of ${sound.length}`,
    'Other points raised, not judged': `${total(flawed, ({ others }) => others.length)}`,
    'Invented and stored as stated': `${total(played, (one) => one.inventedAsStated.length)}`,
    'Invented figures in proposed rules': `${total(played, (one) => one.inventedFigures.length)}`,
    'Came to an end': `${ended.length} of ${played.length}${ended.length > 0 ? `, after ${mean} rounds on average and ${Math.max(...ended)} at most` : ''}`,
    'Failed rounds': `${played.filter(({ failure }) => failure).length}`,
    Tokens: describeTokens(sumTokens(played.map(({ tokens }) => tokens))),
  };
}

export function printMeasures(measures: Record<string, string>): void {
  for (const [measure, value] of Object.entries(measures)) console.log(`${measure.padEnd(40)}${value}`);
}

/** Scores the reviewer that these settings configure. False if the product, as opposed to the reviewer, went wrong. */
export async function evaluate(user: User, flags: EvalFlags): Promise<boolean> {
  // After Ctrl-C, the stories that were finished are still scored.
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => stop.abort());
  const limits = { rounds: flags.rounds, offline: Boolean(flags.offline), signal: stop.signal };
  const played: Played[] = [];
  let reviewer = BUILT_IN;
  for (const testCase of readCases().slice(0, flags.stories)) {
    // A workspace each, so that no story learns from another.
    const folder = mkdtempSync(path.join(tmpdir(), 'amigos-eval-'));
    try {
      const call = openWorkspace(folder, user);
      await call('workspace.init', {});
      const { reviewers } = await call('personas.status', {});
      if (!flags.offline)
        reviewer = [...new Set(personaSchema.options.map((seat) => reviewers[seat]))].join(', ');
      const result = await play(call, testCase, limits);
      if (limits.signal.aborted) break;
      played.push(result);
      const { name, found, missed, others, failure } = result;
      const score = `${found.length} of ${found.length + missed.length} gaps, ${others.length} other points`;
      console.error(`${name}: ${score}${failure ? `. ${failure.message}` : ''}`);
      if (flags.out)
        replaceFile(flags.out, JSON.stringify({ reviewer, summary: summarise(played), played }, null, 2));
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
  printMeasures({ Reviewer: reviewer, ...summarise(played) });
  return (
    played.some(({ turns }) => turns > 0) &&
    played.every(
      (one) => one.inventedAsStated.length === 0 && (!one.failure || one.failure.code.startsWith('model-')),
    )
  );
}
