import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Checkout } from '../../shared/api/sharing';
import type { PullRequest } from '../../shared/sharing/pull-request';
import { useCoreQuery } from '../client/queries';
import { Button, CopyButton } from '../ui/button';
import { Notice } from '../ui/notice';

const SUMMARY = {
  all: 'The page has the summary filled in.',
  part: 'The page has room for only part of the summary, so paste the whole there.',
  none: 'Paste the summary into the page.',
};

/** Where to ask for the branch to be merged, and the words to ask with. */
function AskForReview({
  request: { branch, base, title, summary, page },
}: {
  request: PullRequest;
}): ReactNode {
  return (
    <Notice tone="blue" title={`Your team gets this once it is merged into ${base}`}>
      <div className="stack tight">
        <p className="git-path">
          {page
            ? `Create its pull request once. What you push later is added to it. ${SUMMARY[page.holds]}`
            : `On your git host’s site, make a pull request from ${branch} into ${base}, or send a developer the summary, which names both.`}
        </p>
        <div className="row wrap">
          {page && (
            <a className="button small" href={page.url} target="_blank" rel="noreferrer">
              <ExternalLink />
              Pull request on {new URL(page.url).hostname}
            </a>
          )}
          <CopyButton
            small
            text={page ? summary : `${title}\n\nPlease merge ${branch} into ${base}.\n\n${summary}`}
          >
            Copy the summary
          </CopyButton>
        </div>
      </div>
    </Notice>
  );
}

interface ReviewProps {
  status: Checkout;
  busy: boolean;
  onReturn: () => void;
}

/** How the pushed branch stands to the one that it is meant for. */
export function ReviewNotice({
  status: { review, remote, published },
  busy,
  onReturn,
}: ReviewProps): ReactNode {
  const { data: request } = useCoreQuery('git.pullRequest', published ? {} : null);
  if (review?.stage === 'merged') {
    const back = (
      <Button small variant="primary" disabled={busy} onClick={onReturn}>
        Go back to {review.base}
      </Button>
    );
    return (
      <Notice tone="green" title={`What you shared is merged into ${review.base}`} actions={back}>
        Whatever you have done since comes along.
      </Notice>
    );
  }
  if (review?.stage === 'gone') {
    return (
      <Notice tone="orange" title={`This branch is no longer on ${remote}`}>
        {review.base} does not have your changes as you shared them: the pull request was closed, or changed
        before it was merged. Your work is still here. Push to share it again, or switch to {review.base} and
        pull.
      </Notice>
    );
  }
  return published && request && <AskForReview request={request} />;
}
