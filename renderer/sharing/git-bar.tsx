import { ArrowDown, ArrowUp, CloudOff, GitBranch } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Checkout } from '../../shared/api/sharing';
import { plural } from '../../shared/text/plural';
import { useCoreQuery } from '../client/queries';
import { Badge } from '../ui/badge';
import { Dialog } from '../ui/dialog';
import { FailureNotice } from '../ui/notice';
import { ShareDialog } from './share-dialog';
import { InstallGit } from './way-forward';
import './git.css';

const useSharing = create(() => false);

export const showSharing = (open = true): void => useSharing.setState(open, true);

function Counts({
  status: { changes, left, ahead, behind, remote, fetchFailure, review },
}: {
  status: Checkout;
}): ReactNode {
  const uncommitted = changes.length + left.length;
  return (
    <>
      {fetchFailure && <CloudOff role="img" aria-label="The last check of the remote failed" />}
      {review?.stage === 'merged' && (
        <Badge tone="green" title={`What you shared is merged into ${review.base}`}>
          Merged
        </Badge>
      )}
      {uncommitted > 0 && (
        <Badge tone="yellow" title={`${plural(uncommitted, 'file')} not committed`}>
          {uncommitted}
        </Badge>
      )}
      {behind > 0 && (
        <Badge tone="blue" icon={ArrowDown} title={`${plural(behind, 'commit')} to pull`}>
          {behind}
        </Badge>
      )}
      {remote && ahead > 0 && (
        <Badge icon={ArrowUp} title={`${plural(ahead, 'commit')} to push`}>
          {ahead}
        </Badge>
      )}
    </>
  );
}

/** The branch and what is not shared yet, at the foot of the sidebar. */
export function GitBar(): ReactNode {
  // A commit made in another program changes no file that the app watches.
  const { data, failure, reload } = useCoreQuery('git.status', {}, { refetchOnWindowFocus: true });
  const open = useSharing();
  const name = data?.state === 'ready' ? (data.branch ?? 'No branch') : data ? 'Not shared' : 'Share';
  const show = (): void => {
    reload();
    showSharing();
  };
  return (
    <>
      <button className="sidebar-entry git-bar" title="Commit, pull and push" onClick={show}>
        <GitBranch />
        <span className="visually-hidden">Share your work: </span>
        <span className="grow truncate">{name}</span>
        {data?.state === 'ready' && <Counts status={data} />}
      </button>
      {open && data?.state === 'ready' && <ShareDialog status={data} onClose={() => showSharing(false)} />}
      {open && data?.state !== 'ready' && (
        <Dialog title="Share your work" onClose={() => showSharing(false)}>
          <FailureNotice failure={failure} />
          <p>{data?.message}</p>
          {data?.state === 'no-git' && <InstallGit />}
        </Dialog>
      )}
    </>
  );
}
