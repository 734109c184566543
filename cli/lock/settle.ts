import { describeSettling } from '../../shared/api/key-reports';
import { call, note, type Report } from '../host/action';

export async function signing<Result>(
  run: (passphrase?: string) => Promise<Result>,
  isNew?: boolean,
): Promise<Result> {
  return (await import('./passphrase')).withPassphrase(run, isNew);
}

export async function warnOfOlderScript(): Promise<void> {
  if (await call('lock.scriptIsOlder', {}))
    note(
      'The gate script in this repository is not this version’s, and an older one may refuse this change in CI. Update it first: run “amigos install-hooks” on a branch of its own, and merge that.',
    );
}

export async function settle(
  story: string,
  { as, reason }: { as?: string; reason?: string },
): Promise<Report> {
  const [shown] = await call('lock.settlements', { story });
  if (shown?.difference) {
    const { differenceLines } = await import('./actions');
    note([`To be signed for “${shown.title}”:`, ...differenceLines(shown.difference)].join('\n'));
  }
  const request = { story, as, reason, fingerprint: shown?.fingerprint };
  const done = await signing((passphrase) => call('lock.settle', { ...request, passphrase }));
  return { json: done, text: describeSettling(done), status: done.problems > 0 ? 1 : 0 };
}

export async function move({ as }: { as?: string }): Promise<Report> {
  const shown = await call('lock.lastMove', {});
  if (shown && !shown.signed) {
    note(shown.description);
    await warnOfOlderScript();
  }
  const done = await signing((passphrase) => call('lock.signMove', { as, passphrase }));
  const hooks =
    done.files.length > 0 ? ['The hooks and jobs follow it:', ...done.files.map((file) => `  ${file}`)] : [];
  const opening = shown?.signed ? 'This move was signed already.' : 'Signed the move. Commit that with it.';
  return { json: done, text: [opening, ...hooks, ...done.notices].join('\n') };
}

export async function end({ as }: { as?: string }): Promise<Report> {
  note('This allows anybody to delete this workspace, with every lock in it.');
  await warnOfOlderScript();
  const done = await signing((passphrase) => call('lock.end', { as, passphrase }));
  const text = `Signed the end of this workspace. Commit ${done.file}. In a later commit, run “amigos install-hooks --undo” and delete the workspace.`;
  return { json: done, text };
}
