import { Failure } from '../../shared/contract/failure';
import type { Respaced } from '../../shared/lock/views';
import { plural } from '../../shared/text/plural';
import { call, note, type Report } from '../host/action';
import type { ApproveOptions } from './actions';
import { withPassphrase } from './passphrase';

const NOTHING =
  'No exported scenario differs only in the spacing of a doc string, so there is nothing to approve.';

function scenarioLines({ stories }: Respaced): string[] {
  return stories.flatMap(({ file, scenarios }) => [
    `  ${file}`,
    ...scenarios.map(({ name }) => `    ${name}`),
  ]);
}

export async function approveSpacing(
  stories: string[],
  { as, reason, deferOpen, dryRun }: ApproveOptions,
): Promise<Report> {
  if (deferOpen) throw new Failure('usage', '--spacing approves nothing else, so it takes no --defer-open.');
  const review = await call('lock.reviewSpacing', { stories });
  if (review.stories.length === 0) return { json: review, text: NOTHING };
  const shown = ['Approving would cover the spacing of doc strings in:', ...scenarioLines(review)].join('\n');
  if (dryRun) return { json: review, text: shown };
  if (!reason) throw new Failure('reason-needed', 'An amendment needs a reason (--reason TEXT).');
  if (process.stdin.isTTY) note(shown);
  const { fingerprint } = review;
  const done = await withPassphrase((passphrase) =>
    call('lock.approveSpacing', { stories, as, reason, fingerprint, passphrase }),
  );
  if (done.stories.length === 0) return { json: done, text: NOTHING };
  const { problems } = await call('lock.verify', {});
  const count = done.stories.reduce((sum, { scenarios }) => sum + scenarios.length, 0);
  const lines = [
    `Approved and locked the spacing of doc strings in ${plural(count, 'scenario')}, and nothing else.`,
    ...(process.stdin.isTTY ? [] : scenarioLines(done)),
    problems.length > 0
      ? `The gate still finds ${plural(problems.length, 'problem')}. See “amigos verify”.`
      : 'The gate passes.',
  ];
  return { json: done, text: lines.join('\n') };
}
