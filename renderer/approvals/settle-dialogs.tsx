import { useState, type ReactNode } from 'react';
import { describeSettling } from '../../shared/api/key-reports';
import type { Problem } from '../../shared/lock/problem';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { useCoreQuery } from '../client/queries';
import { SigningDialog } from '../gate/confirm-dialog';
import { DiffView } from '../ui/diff-view';
import { Select, TextField } from '../ui/fields';
import { FailureNotice, Notice } from '../ui/notice';
import { DifferenceView } from './difference-view';

interface Props {
  onClose: () => void;
}

function OlderScriptNotice(): ReactNode {
  if (!useCoreQuery('lock.scriptIsOlder', {}).data) return null;
  return (
    <Notice tone="orange" title="Update the gate script first">
      The team’s checks run another version of it, which may refuse this. Update the hooks on this screen, and
      have that merged by itself.
    </Notice>
  );
}

export function SignSettingsDialog({ problem, onClose }: Props & { problem: Problem }): ReactNode {
  return (
    <SigningDialog
      title="Sign the changed settings"
      description="They differ from the ones that were signed last. Sign only if you want this change."
      confirm="Sign"
      work={async (signer) =>
        (await call('lock.sign', { settings: true, ...signer })).settings
          ? 'Signed.'
          : 'There was nothing to sign.'
      }
      onClose={onClose}
    >
      <DiffView label="Changes to the settings" before={problem.before} after={problem.after} />
    </SigningDialog>
  );
}

export function SignRecordDialog({ problem, onClose }: Props & { problem: Problem }): ReactNode {
  const record = problem.file.replace(/^.*\/|\.json$/g, '');
  return (
    <SigningDialog
      title="Sign a former approver’s decision"
      description={`${problem.message} Sign only if you want it to hold.`}
      confirm="Sign"
      work={(signer) => call('lock.sign', { record, ...signer }).then(() => 'Signed.')}
      onClose={onClose}
    >
      <OlderScriptNotice />
      <DiffView label="What was decided" after={problem.after} />
    </SigningDialog>
  );
}

/** Without `story`, it offers every story that has lost a record. */
export function SettleDialog({ story, onClose }: Props & { story?: string }): ReactNode {
  const { data: all, failure } = useCoreQuery('lock.settlements', { story });
  const [chosen, setChosen] = useState<string>();
  const form = useKeptForm(`settle ${story ?? ''}`);
  const [reason, setReason] = form.field('reason', '');
  const shown = all?.find((one) => one.story === chosen) ?? all?.[0];
  return (
    <SigningDialog
      title={shown && all?.length === 1 ? `Settle “${shown.title}”` : 'Settle a revert'}
      description="A revert or a cherry-pick left an approval out. Its record comes back, and you approve the story without it."
      confirm="Settle"
      wide={Boolean(shown?.difference)}
      form={form}
      disabled={!shown}
      work={(signer) =>
        call('lock.settle', {
          story: shown?.story ?? '',
          fingerprint: shown?.fingerprint,
          reason: reason.trim() || undefined,
          ...signer,
        }).then(describeSettling)
      }
      onClose={onClose}
    >
      <FailureNotice failure={failure} />
      {all?.length === 0 && <Notice>No approval is missing on this branch.</Notice>}
      {shown && all && all.length > 1 && (
        <Select label="Story" value={shown.story} onChange={setChosen}>
          {all.map((one) => (
            <option key={one.story} value={one.story}>
              {one.title}
            </option>
          ))}
        </Select>
      )}
      {shown?.difference && (
        <>
          <DifferenceView difference={shown.difference} language={shown.language} />
          <TextField label="Reason" value={reason} onChange={setReason} />
        </>
      )}
      {shown && !shown.difference && (
        <Notice tone="orange" title="Only the records come back">
          The feature file is not simply the story without them, so nothing new is approved.
        </Notice>
      )}
    </SigningDialog>
  );
}

export function MoveDialog({ onClose }: Props): ReactNode {
  const { data: move, failure } = useCoreQuery('lock.lastMove', {});
  return (
    <SigningDialog
      title="Sign a move"
      description="The team’s checks refuse a move of the workspace until an approver signs it. Its hooks and jobs move along."
      confirm="Sign"
      disabled={!move}
      work={async (signer) => {
        const { files } = await call('lock.signMove', signer);
        const signed = move?.signed ? 'The move was signed already.' : 'Signed the move.';
        return files.length > 0 ? `${signed} The hooks and jobs follow it.` : signed;
      }}
      onClose={onClose}
    >
      <FailureNotice failure={failure} />
      {move === null && <Notice>Git shows no move of this workspace.</Notice>}
      {move && <Notice title={move.signed ? 'Signed already' : 'Not signed yet'}>{move.description}</Notice>}
      {move && !move.signed && <OlderScriptNotice />}
    </SigningDialog>
  );
}

export function EndDialog({ onClose }: Props): ReactNode {
  return (
    <SigningDialog
      title="End this workspace"
      description="Once this is committed, anybody may delete the workspace, with every lock in it. Until they do, the locks hold. Signing anything else here takes the permission back."
      confirm="Allow its deletion"
      danger
      work={(signer) =>
        call('lock.end', signer).then(() => 'Signed. Commit that before the workspace is deleted.')
      }
      onClose={onClose}
    >
      <OlderScriptNotice />
    </SigningDialog>
  );
}
