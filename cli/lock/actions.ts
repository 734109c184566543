import path from 'node:path';
import { describeFailure, describePlace, failureOf } from '../../shared/contract/failure';
import { scenarioIdFrom } from '../../shared/gherkin/id-tags';
import type { Difference } from '../../shared/lock/views';
import { caveatLines, describeCount } from '../../shared/status/describe-points';
import { plural } from '../../shared/text/plural';
import { call, note, type Report } from '../host/action';
import { problemLines } from './formats';
import { withPassphrase } from './passphrase';

const VERBS = { added: 'Added', changed: 'Changed', retired: 'Retired' };
const LISTED = 20;

export function differenceLines({ scenarios, other }: Difference): string[] {
  return [
    ...scenarios.flatMap(({ change, name, summary }) => [
      `  ${VERBS[change]}: ${name}`,
      ...summary.map((line) => `    ${line}`),
    ]),
    ...other.map((line) => `  ${line}`),
  ];
}

function retiring(names: string[]): string {
  return ['To retire:', ...names.map((name) => `  ${name}`)].join('\n');
}

function listed(files: string[]): string[] {
  const more = files.length > LISTED ? [`and ${files.length - LISTED} more`] : [];
  return [...files.slice(0, LISTED), ...more].map((file) => `  ${file}`);
}

export interface ApproveOptions {
  as?: string;
  reason?: string;
  deferOpen?: string;
  pending: boolean;
  dryRun?: boolean;
}

export async function approve(story: string, { dryRun, ...options }: ApproveOptions): Promise<Report> {
  await call('briefs.takeIn', { story });
  const review = await call('lock.review', { story });
  const open = [
    ...review.lost.map(
      (name) => `  “${name}” is missing from the story. Run “amigos restore ${review.story}”.`,
    ),
    ...[...review.blockers, ...review.deferrable].map(({ message }) => `  ${message}`),
  ];
  const going = review.difference?.scenarios.filter(({ change }) => change === 'retired') ?? [];
  const shown = review.difference ? differenceLines(review.difference) : [];
  const caveats = review.difference
    ? caveatLines(review.caveats.filter(({ kind }) => kind !== 'proposals'))
    : [];
  const unsettled = open.length > 0 ? ['', `${describeCount(open.length)}:`, ...open] : [];
  const nothingNew = ['There is nothing new to approve.', ...unsettled].join('\n');
  if (review.proposals > 0)
    note(
      `Left out: ${plural(review.proposals, 'proposal')} that nobody has accepted. See “amigos status ${review.story}”.`,
    );
  if (dryRun) {
    const covered = ['Approving would cover:', ...shown, ...caveats, ...unsettled].join('\n');
    return { json: review, text: review.difference ? covered : nothingNew };
  }
  // Whoever is about to type a passphrase sees first what it will sign.
  if (review.signing === 'passphrase' && process.stdin.isTTY && shown.length > 0)
    note(['To approve:', ...shown, ...caveats].join('\n'));
  else if (going.length > 0 && review.lost.length === 0) note(retiring(going.map(({ name }) => name)));
  try {
    const { fingerprint } = review;
    const done = await withPassphrase((passphrase) =>
      call('lock.approve', { story, ...options, fingerprint, passphrase }),
    );
    const { approval, difference } = done;
    if (!approval) return { json: done, text: nothingNew };
    const { ticket } = (await call('story.get', { story: review.story })).story;
    const what =
      approval.kind === 'amendment' ? 'the amendment' : plural(difference.scenarios.length, 'scenario');
    const lines = [
      `Approved ${what} as ${approval.by}, ${approval.signedBy ? 'signed' : 'unsigned'}.`,
      ...differenceLines(approval.kind === 'amendment' ? difference : { ...difference, other: [] }),
      ...(caveats.length > 0 ? [...caveats, ''] : []),
      approval.exported
        ? `${review.file} says this already, and is locked again.`
        : `Next: “amigos export” writes ${review.file}.`,
      ...(ticket ? [`To tell ${ticket.key}, run “amigos tracker push ${review.story}”.`] : []),
    ];
    return { json: done, text: lines.join('\n') };
  } catch (error) {
    const failure = failureOf(error);
    if (failure.code !== 'not-ready') throw error;
    const json = {
      story: review.story,
      approval: null,
      blockers: [...review.blockers, ...review.deferrable],
      error: failure,
    };
    return { json, text: failure.message, status: 1 };
  }
}

export async function exportStories(
  stories: string[],
  { dryRun, ignoreLint }: { dryRun?: boolean; ignoreLint?: boolean },
): Promise<Report> {
  const plan = await call('lock.previewExport', { stories });
  const refusals = plan.refusals.filter(({ code }) => code !== 'lint' || !ignoreLint);
  if (dryRun || refusals.length > 0) {
    const diffs = dryRun
      ? plan.files.flatMap(({ file, diff }) => [`--- a/${file}`, `+++ b/${file}`, diff])
      : [];
    const lines = [...diffs, ...refusals.map(describeFailure), 'Nothing was written.'];
    const json = { ...plan, refusals, files: dryRun ? plan.files.map(({ file }) => file) : [] };
    return { json, text: lines.join('\n'), status: refusals.length > 0 ? 1 : 0 };
  }
  for (const { file, line, message } of plan.findings) note(`${file}:${line ?? 1}: ${message}`);
  const done = await call('lock.export', { stories, ignoreLint });
  const idle =
    done.files.length > 0
      ? 'The feature files are up to date.'
      : 'No story is approved yet. Run “amigos approve STORY”.';
  const lines = [
    'Wrote:',
    ...listed(done.written),
    'Commit these with the approvals. “amigos verify” checks them.',
  ];
  return { json: done, text: done.written.length > 0 ? lines.join('\n') : idle };
}

export async function lock(paths: string[], { as }: { as?: string }): Promise<Report> {
  const absolute = paths.map((given) => path.resolve(given));
  const adopted = await withPassphrase((passphrase) =>
    call('lock.adopt', { paths: absolute, as, passphrase }),
  );
  const { files, stories, unchanged, skipped, failures, problems } = adopted;
  for (const { file, reason } of skipped) note(`${file}: skipped. ${reason}`);
  for (const failure of failures) note(describeFailure(failure));
  const scenarios = stories.reduce((sum, story) => sum + story.scenarios, 0);
  const broken = new Set(failures.map(({ place }) => place?.file)).size;
  const lines = [
    ...problemLines(problems),
    files.length > 0
      ? `Locked ${plural(scenarios, 'scenario')} in ${plural(files.length, 'file')}.`
      : 'Locked nothing new.',
    ...(unchanged.length > 0
      ? [`${plural(unchanged.length, 'file was', 'files were')} locked already.`]
      : []),
    ...(broken > 0 ? [`${plural(broken, 'file')} could not be read as Gherkin and stayed untouched.`] : []),
  ];
  return { json: adopted, text: lines.join('\n'), status: broken > 0 ? 2 : problems.length > 0 ? 1 : 0 };
}

export async function amend(stories: string[]): Promise<Report> {
  const done = await call('lock.amend', { stories });
  const lines = done.stories.flatMap(({ id, title, difference, taken, left }) => [
    ...(taken
      ? [
          `“${title}” has a pending amendment:`,
          ...differenceLines(difference),
          `Next, its owner: amigos approve ${id} --reason "…"`,
        ]
      : []),
    ...(left.length > 0
      ? [
          `This drift of “${title}” is nothing that its story can take in:`,
          ...left.map(
            ({ file, line, message }) => `  ${describePlace({ file, line: line ?? undefined })}: ${message}`,
          ),
          `${taken ? 'After the approval, run' : 'Run'} “amigos restore ${id}”.`,
        ]
      : []),
    ...(taken || left.length > 0
      ? []
      : [`The changes to “${title}” are approved already. Run “amigos export ${id}”.`]),
  ]);
  return { json: done, text: lines.join('\n') || 'There is no drift to take in.' };
}

export async function discard(story: string): Promise<Report> {
  await call('lock.discardAmendment', { story });
  return {
    json: { stories: [] },
    text: 'The story is as it was approved. What was new in it is a proposal again, and its draft is kept.',
  };
}

export async function restore(stories: string[]): Promise<Report> {
  const done = await call('lock.restore', { stories });
  const lines = [
    ...(done.files.length > 0 ? ['Restored:', ...listed(done.files)] : ['There is nothing to restore.']),
    ...done.retiring.map(
      ({ story, name }) =>
        `A pending amendment would still retire “${name}”. To keep it, run “amigos amend ${story} --discard”.`,
    ),
  ];
  return { json: done, text: lines.join('\n') };
}

export async function retire(
  first: string,
  more: string[],
  options: { as?: string; reason: string },
): Promise<Report> {
  // A scenario's id is enough to find its story.
  const holder = await call('story.holding', { item: scenarioIdFrom(first) }).catch(() => undefined);
  const [story, scenarios] = holder ? [holder.story.id, [first, ...more]] : [first, more];
  const all = scenarios.length > 0 ? [] : (await call('lock.review', { story })).scenarios;
  if (all.length > 0) note(retiring(all.map(({ name }) => name)));
  const named = [...scenarios, ...all.map(({ id }) => id)];
  const done = await withPassphrase((passphrase) =>
    call('lock.retire', { story, scenarios: named, ...options, passphrase }),
  );
  return {
    json: done,
    text: [`Retired ${plural(done.scenarios.length, 'scenario')}.`, ...listed(done.files)].join('\n'),
  };
}
