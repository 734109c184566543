import type { Command } from 'commander';
import { describeAddition } from '../../shared/api/key-reports';
import { Failure } from '../../shared/contract/failure';
import type { KeyRing } from '../../shared/lock/views';
import { plural } from '../../shared/text/plural';
import { action, call, note, type Report } from '../host/action';
import { end, move, settle, signing, warnOfOlderScript } from './settle';

const AS = ['--as <name>', 'your name (default: from your settings or git)'] as const;
const HELP = `
A key is kept in your own settings folder, under a passphrase. A command that signs asks for
the passphrase on a terminal, or takes it from AMIGOS_PASSPHRASE. Keep that variable out of
any shell that a coding agent can use.`;

type As = { as?: string };

function ringReport(ring: KeyRing, ...opening: string[]): Report {
  const { approvers, mine } = ring;
  const list = approvers.map(({ id, name, mine: isMine }) => `  ${id}  ${name}${isMine ? ' (you)' : ''}`);
  const own = !mine
    ? ['You have no key here. “amigos key new” makes one.']
    : approvers.length === 0
      ? ['“amigos key new” makes your key the first approver.']
      : mine.approver
        ? []
        : ['Your key is no approver yet. Ask one to run:', `  amigos key add "YOUR NAME" ${mine.publicKey}`];
  const lines =
    list.length > 0 ? ['Approvers:', ...list] : ['There are no approvers, so the locks are unsigned.'];
  return { json: ring, text: [...opening, ...lines, ...own].join('\n') };
}

async function newKey({ as }: As): Promise<Report> {
  const { mine, signing: before } = await call('lock.keys', {});
  const ring = await signing((passphrase) => call('lock.createKey', { as, passphrase }), !mine);
  if (before === 'unsigned')
    return ringReport(ring, 'Your key has signed the locks so far. From now on, approvals must be signed.');
  return ringReport(ring, mine ? 'You have a key already.' : 'Made your key.');
}

/** Whoever vouches for something sees it first. */
async function showUnsigned(stories: string[], settings: boolean): Promise<void> {
  const [{ differenceLines }, { shortDiff }] = await Promise.all([import('./actions'), import('./formats')]);
  for (const story of stories) {
    for (const { kind, by, signedBy, difference } of await call('lock.history', { story }))
      if (!signedBy) note([`Unsigned ${kind} by ${by}:`, ...differenceLines(difference)].join('\n'));
  }
  const problem =
    settings && (await call('lock.verify', {})).problems.find(({ kind }) => kind === 'settings');
  if (problem) note(['Unsigned settings:', ...shortDiff(problem.before, problem.after, Infinity)].join('\n'));
}

async function showRecord(id: string): Promise<void> {
  const { problems } = await call('lock.verify', {});
  const problem = problems.find(
    ({ remedy, file }) => remedy === 'sign-record' && file.endsWith(`/${id}.json`),
  );
  if (!problem) return;
  note(`${problem.message}\n${problem.after}`);
  await warnOfOlderScript();
}

async function sign(
  stories: string[],
  { as, settings = false, record }: As & { settings?: boolean; record?: string },
): Promise<Report> {
  if (stories.length === 0 && !settings && !record)
    throw new Failure('usage', 'Name the stories to sign, or add --settings.');
  await showUnsigned(stories, settings);
  if (record) await showRecord(record);
  const done = await signing((passphrase) =>
    call('lock.sign', { stories, settings, record, as, passphrase }),
  );
  const parts = [
    ...(done.approvals > 0 ? [plural(done.approvals, 'approval')] : []),
    ...(done.settings ? ['the settings'] : []),
    ...(done.record ? [`the record ${done.record}`] : []),
  ];
  return {
    json: done,
    text: parts.length > 0 ? `Signed ${parts.join(' and ')}.` : 'There was nothing to sign.',
  };
}

export function addKeyCommands(program: Command): void {
  const key = program.command('key').description('make and list approvers’ keys').addHelpText('after', HELP);
  const command = (name: string, description: string): Command =>
    key
      .command(name)
      .description(description)
      .option(...AS);
  action(key.command('list', { isDefault: true }).description('list the approvers'), async () =>
    ringReport(await call('lock.keys', {})),
  );
  action(
    command('new', 'make your key; a workspace’s first key signs its locks').aliases(['create', 'make']),
    newKey,
  );
  action(
    command('add <name> <public-key>', 'make somebody an approver'),
    async (name: string, publicKey: string, { as }: As) => {
      const ring = await signing((passphrase) =>
        call('lock.addApprover', { name, publicKey, as, passphrase }),
      );
      return ringReport(ring, describeAddition(name, ring.listedAs));
    },
  );
  action(
    command('remove <approver>', 'remove an approver, by name or fingerprint; what they signed stays valid'),
    async (approver: string, { as }: As) =>
      ringReport(await signing((passphrase) => call('lock.removeApprover', { approver, as, passphrase }))),
  );
  action(
    command('sign [story...]', 'vouch for these stories’ unsigned approvals')
      .option('--settings', 'sign the gate’s settings as they are now')
      .option('--record <id>', 'vouch for a decision whose signer was removed meanwhile'),
    sign,
  );
  action(
    command(
      'settle <story>',
      'after a cherry-pick or a revert: sign the story without the amendments left out',
    ).option('--reason <text>', 'why they are left out'),
    settle,
  );
  action(
    command('move', 'sign a move of the workspace or its specs folder, and take its hooks and jobs along'),
    move,
  );
  action(command('end', 'allow this workspace to be deleted, with all of its locks'), end);
  action(command('reset', 'when every key is lost: begin the list of approvers afresh'), async ({ as }: As) =>
    ringReport(
      await signing((passphrase) => call('lock.resetKeys', { as, passphrase }), true),
      'The gate will refuse this change, since anybody could make it. A maintainer has to let it in by hand.',
    ),
  );
}
