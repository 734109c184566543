import { Folder } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Cloned, CloneProgress } from '../../shared/api/sharing';
import { addressIfAny } from '../../shared/sharing/address';
import { loadAppState, useApp } from '../client/app-state';
import { call } from '../client/call';
import { useKeptText } from '../client/kept';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { GitTrouble } from './way-forward';
import './git.css';

const TITLE = 'Join a team';
const useJoining = create(() => false);

export const showJoining = (open = true): void => useJoining.setState(open, true);
const close = (): void => showJoining(false);

async function openClone({ folder, wasThere }: Cloned, workspace?: string): Promise<void> {
  await call('git.openClone', { workspace });
  close();
  await loadAppState();
  toast(wasThere ? `Opened the copy that was already in ${folder}.` : `Your copy is in ${folder}.`);
}

/** For a repository with no workspace, or with several. */
function ChooseWorkspace({ cloned }: { cloned: Cloned }): ReactNode {
  const { busy, failure, run } = useAction();
  const { folder, workspaces } = cloned;
  const footer = workspaces.length === 0 && (
    <>
      <Button onClick={close}>Not now</Button>
      <Button autoFocus variant="primary" busy={busy} onClick={() => run(() => openClone(cloned))}>
        Set up a workspace
      </Button>
    </>
  );
  return (
    <Dialog title={TITLE} footer={footer} onClose={close}>
      <p>
        Your copy is in <code className="git-path">{folder}</code>.
      </p>
      {workspaces.length === 0 ? (
        <p>
          This repository has no Three Amigos workspace yet. Setting one up adds a <code>specs</code> folder
          for the stories. Your team sees nothing of it until you share.
        </p>
      ) : (
        <div role="group" aria-label="Workspaces">
          <p>Which workspace is yours?</p>
          {workspaces.map((workspace) => (
            <button
              key={workspace}
              className="sidebar-entry"
              onClick={() => run(() => openClone(cloned, workspace))}
            >
              <Folder />
              <span className="truncate">{workspace}</span>
            </button>
          ))}
        </div>
      )}
      <GitTrouble failure={failure} />
    </Dialog>
  );
}

function AskAddress({ onCloned }: { onCloned: (cloned: Cloned) => void }): ReactNode {
  const served = useApp(({ state }) => state?.folder);
  const [address, setAddress] = useState('');
  const [kept, keep, discard] = useKeptText('join');
  const [progress, setProgress] = useState<CloneProgress>();
  const [wasCancelled, setCancelled] = useState(false);
  const { busy, failure, run } = useAction();
  const cloning = useRef<AbortController>(undefined);
  useEffect(() => () => cloning.current?.abort(), []);

  const shown = address || kept;
  const type = (text: string): void => {
    setAddress(text);
    // What is no plain address may be a token that was pasted by mistake.
    keep(addressIfAny(text) && !/\/\/[^/]*@/.test(text) ? text : '');
  };
  const join = (pasted: string): void =>
    run(async () => {
      const { signal } = (cloning.current = new AbortController());
      setProgress(undefined);
      setCancelled(false);
      const cloned = await call('git.clone', { address: pasted }, { signal, onProgress: setProgress }).catch(
        (error: unknown) => {
          setCancelled(signal.aborted);
          throw error;
        },
      );
      if (!cloned) return;
      discard();
      if (cloned.workspaces.length === 1 && !signal.aborted) await openClone(cloned, cloned.workspaces[0]);
      else onCloned(cloned);
    });

  const read = addressIfAny(shown);
  const overHttps = failure?.code === 'not-signed-in' && read?.isSsh && (
    <Button
      small
      onClick={() => {
        type(read.web);
        join(read.web);
      }}
    >
      Try its https address
    </Button>
  );
  const footer = (
    <>
      <Button onClick={() => (busy ? cloning.current?.abort() : close())}>Cancel</Button>
      <Button type="submit" variant="primary" busy={busy} disabled={!shown.trim()}>
        {served ? 'Join' : 'Choose a folder and join…'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={TITLE}
      description="Get your own copy of the team’s repository, with its stories."
      footer={footer}
      onSubmit={() => join(shown)}
      onClose={close}
    >
      <TextField
        autoFocus
        label="The repository’s address"
        placeholder="https://github.com/team/product"
        spellCheck={false}
        readOnly={busy}
        hint={
          read
            ? `Copies ${read.clone} into a new folder in ${served ?? 'the one that you choose'}.`
            : 'Open the repository in your browser and copy the address of any of its pages. An ssh address works too.'
        }
        className="git-path"
        value={shown}
        onChange={type}
      />
      <div role="status" className="git-said">
        {busy && progress && `${progress.step}…`}
        {wasCancelled && 'Cancelled. Nothing was kept.'}
      </div>
      {busy && progress && (
        <progress className="git-progress" aria-label={progress.step} max={100} value={progress.percent} />
      )}
      <GitTrouble failure={failure} actions={overHttps} />
    </Dialog>
  );
}

function Joining(): ReactNode {
  const [cloned, setCloned] = useState<Cloned>();
  return cloned ? <ChooseWorkspace cloned={cloned} /> : <AskAddress onCloned={setCloned} />;
}

/** Draws nothing until `showJoining` is called. */
export function JoinDialog(): ReactNode {
  return useJoining() && <Joining />;
}
