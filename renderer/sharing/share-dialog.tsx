import { ArrowDown, ArrowUp, ChevronDown, GitBranch } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { describeLeft } from '../../shared/api/left-files';
import type { ChangedFile, Checkout } from '../../shared/api/sharing';
import { isAmending } from '../../shared/status/waiting';
import { plural } from '../../shared/text/plural';
import { useBacklog } from '../backlog/use-backlog';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { setAnswer } from '../client/queries';
import { Badge, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, TextField } from '../ui/fields';
import { firstFew, Sentences } from '../ui/lists';
import { Menu } from '../ui/menu';
import { Notice } from '../ui/notice';
import { useAction } from '../ui/use-action';
import { ReviewNotice } from './review-notice';
import { GitTrouble, Identify } from './way-forward';

const LISTED = 200;
const TONES: Record<ChangedFile['change'], Tone> = {
  added: 'green',
  changed: 'yellow',
  removed: 'neutral',
  conflicted: 'red',
};

function describeCheckout({ remote, published, ahead, behind, fetchFailure, review }: Checkout): string {
  if (review && review.stage !== 'waiting') return '';
  if (!remote)
    return 'This repository has no remote, so commits stay on this computer. A developer can add one.';
  if (!published) return `This branch is not on ${remote}. Push it to share it.`;
  const waiting = [
    behind > 0 && `${plural(behind, 'commit')} to pull`,
    ahead > 0 && `${plural(ahead, 'commit')} to push`,
  ];
  return `${waiting.filter(Boolean).join(' and ') || `In step with ${remote}`}${fetchFailure ? ' when it last answered' : ''}.`;
}

function suggestedMessage(changes: ChangedFile[]): string {
  const titles = [
    ...new Set(changes.flatMap(({ label }) => /^(?:Story|Brief|Answer): (.*)/.exec(label)?.[1] ?? [])),
  ];
  return titles.length === 1 ? `Update “${titles[0]}”` : 'Update the specifications';
}

interface Done {
  message: string;
  withoutBranch?: string;
  behind?: number;
}

/** What a command did must not be said beside the branch and counts from before it. */
async function showStatus(): Promise<void> {
  const status = await call('git.status', {}).catch(() => undefined);
  if (status) setAnswer('git.status', {}, status);
}

function UnapprovedAmendments({ status: { changes, ahead } }: { status: Checkout }): ReactNode {
  // A commit that waits to be pushed may hold any story.
  const isShared = (id: string): boolean =>
    ahead > 0 || changes.some(({ file }) => file.endsWith(`/stories/${id}.yaml`));
  const amended = useBacklog().stories.filter((story) => isAmending(story) && isShared(story.id));
  if (amended.length === 0) return null;
  return (
    <Notice
      tone="orange"
      title={`${plural(amended.length, 'story has an amendment that is', 'stories have amendments that are')} not approved`}
    >
      <Sentences of={firstFew(amended.map(({ title }) => title))} />
      <p>Your team sees the changes, but builds to the approved text until you approve them.</p>
    </Notice>
  );
}

export function ShareDialog({ status, onClose }: { status: Checkout; onClose: () => void }): ReactNode {
  const { branch, branches, remote, changes, left, fetchFailure } = status;
  const form = useKeptForm('commit');
  const [message, setMessage] = form.field('message', '');
  const [newBranch, setNewBranch] = form.field<string | undefined>('branch', undefined);
  const [step, setStep] = useState<{ name?: string; said?: string; isPartial?: boolean }>({});
  const { busy, failure, run } = useAction();
  const again = useRef<() => void>(undefined);

  /** Runs commands in turn. What the earlier ones did is still said when a later one fails. */
  const act = (name: string, ...commands: (() => Promise<Done>)[]): void =>
    run(async () => {
      const said: string[] = [];
      setStep({ name });
      again.current = () => act(name, ...commands);
      for (const command of commands) {
        const done = await command();
        await showStatus();
        setStep({ name, said: [...said, done.message].join(' ').trim(), isPartial: Boolean(done.behind) });
        said.push(done.withoutBranch ?? done.message);
      }
    });
  const pull = (): Promise<{ message: string }> => call('git.pull', {});
  const push = async (): Promise<{ message: string }> => {
    const shared = await call('git.share', {});
    const page = shared.pullRequest?.page;
    // A browser may block this, so the dialog has the link too.
    if (page?.isOwnHost) window.open(page.url, '_blank', 'noreferrer');
    return shared;
  };
  const commit = async (): Promise<Done> => {
    const done = await call('git.commit', {
      message: message.trim() || suggestedMessage(changes),
      branch: newBranch,
    });
    form.finish();
    return done;
  };
  const state = (name: string): { busy: boolean; disabled: boolean } => ({
    busy: busy && step.name === name,
    disabled: busy,
  });

  const standing = describeCheckout(status);
  const canCommit = changes.length > 0 || newBranch !== undefined;
  const footer = canCommit && (
    <>
      <Button type="submit" variant={remote ? undefined : 'primary'} {...state('commit')}>
        Commit
      </Button>
      {remote && (
        <Button variant="primary" {...state('both')} onClick={() => act('both', commit, push)}>
          Commit and push
        </Button>
      )}
    </>
  );
  const switches = branches.map((name) => ({
    label: name,
    disabled: name === branch,
    onSelect: () => act('switch', () => call('git.switch', { branch: name })),
  }));

  return (
    <Dialog title="Share your work" footer={footer} onSubmit={() => act('commit', commit)} onClose={onClose}>
      <div className="row wrap">
        <Menu
          items={switches}
          trigger={
            <Button
              className="git-branch"
              icon={GitBranch}
              aria-label={`Switch branch: ${branch ?? 'none'}`}
              {...state('switch')}
            >
              <span className="grow truncate">{branch ?? 'No branch'}</span>
              <ChevronDown />
            </Button>
          }
        />
        {remote && (
          <>
            <Button icon={ArrowDown} {...state('pull')} onClick={() => act('pull', pull)}>
              Pull
            </Button>
            <Button icon={ArrowUp} {...state('push')} onClick={() => act('push', push)}>
              Push
            </Button>
          </>
        )}
      </div>
      {standing && <p className="muted small">{standing}</p>}
      <div role="status" className="git-said">
        {step.said && <Notice tone={step.isPartial ? 'orange' : 'green'}>{step.said}</Notice>}
      </div>
      {failure?.code === 'no-identity' ? (
        <Identify onDone={() => again.current?.()} />
      ) : (
        <GitTrouble failure={failure} />
      )}
      <ReviewNotice status={status} busy={busy} onReturn={() => act('pull', pull)} />
      <UnapprovedAmendments status={status} />
      {fetchFailure && !failure && (
        <Notice tone="orange">
          <span className="verbatim">{fetchFailure}</span>
        </Notice>
      )}
      <div className="stack git-commit">
        <h3>
          {changes.length + left.length > 0
            ? `${plural(changes.length + left.length, 'file')} not committed`
            : 'Everything is committed'}
        </h3>
        {changes.length + left.length === 0 && (
          <p className="muted small">That is the specifications and what the app set up, not other work.</p>
        )}
        {changes.length > 0 && (
          <>
            <ul className="plain-list git-changes" aria-label="Not committed" tabIndex={0}>
              {changes.slice(0, LISTED).map(({ file, label, change }) => (
                <li key={file} className="row" title={file}>
                  <span className="grow truncate">{label}</span>
                  <Badge tone={TONES[change]}>{change}</Badge>
                </li>
              ))}
              {changes.length > LISTED && <li className="muted">and {changes.length - LISTED} more</li>}
            </ul>
            <TextField
              label="What changed"
              hint="Only these files are committed. Other work in the repository is left alone."
              placeholder={suggestedMessage(changes)}
              value={message}
              onChange={setMessage}
            />
          </>
        )}
        {left.length > 0 && (
          <Notice tone="orange" title={`Ask a developer to commit ${plural(left.length, 'file')}`}>
            <span className="verbatim">{describeLeft(left).join('\n')}</span>
          </Notice>
        )}
        <Checkbox
          label="On a new branch"
          checked={newBranch !== undefined}
          onChange={(on) => setNewBranch(on ? '' : undefined)}
        />
        {newBranch !== undefined && (
          <TextField
            autoFocus
            required
            hideLabel
            label="Name of the new branch"
            placeholder="such as retry-policy"
            value={newBranch}
            onChange={(name) => setNewBranch(name.replace(/\s/g, '-'))}
          />
        )}
      </div>
    </Dialog>
  );
}
