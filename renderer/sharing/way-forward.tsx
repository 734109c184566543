import type { ReactNode } from 'react';
import type { FailureData } from '../../shared/contract/failure';
import { loadAppState, useProfile } from '../client/app-state';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { Button } from '../ui/button';
import { TextField } from '../ui/fields';
import { Fold } from '../ui/lists';
import { FailureNotice, Notice } from '../ui/notice';
import { useAction } from '../ui/use-action';

function Outside({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <a className="git-link" href={to} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

export function InstallGit(): ReactNode {
  return (
    <p>
      <Outside to="https://git-scm.com/downloads">Install git</Outside> with its usual settings, then try
      again. On Windows, restart Three Amigos first. Until then you can write and approve stories on this
      computer.
    </p>
  );
}

function SignIn(): ReactNode {
  return (
    <>
      <p>If git is new to you:</p>
      <ol className="git-steps">
        <li>
          Check that you can see the repository in your browser. If you cannot, ask its owner for access.
        </li>
        <li>
          Install{' '}
          <Outside to="https://github.com/git-ecosystem/git-credential-manager">
            Git Credential Manager
          </Outside>
          , which Git for Windows includes. With an https address, it asks you to sign in when you try again.
        </li>
      </ol>
    </>
  );
}

/** A failure of git, with what a person can do about it without a terminal. Git's own words are folded away. */
export function GitTrouble({ failure, actions }: { failure?: FailureData; actions?: ReactNode }): ReactNode {
  if (!failure) return null;
  const [advice, ...said] = failure.message.split('\n\nGit said: ');
  if (said.length === 0 && failure.code !== 'no-git') return <FailureNotice failure={failure} />;
  return (
    <Notice tone="red">
      <div className="stack tight">
        <p className="verbatim">{advice}</p>
        {failure.code === 'no-git' && <InstallGit />}
        {failure.code === 'not-signed-in' && <SignIn />}
        {actions && <div className="row wrap">{actions}</div>}
        {said.length > 0 && (
          <Fold summary="What git said" open={failure.code === 'refused'}>
            <p className="verbatim small">{said.join('\n')}</p>
          </Fold>
        )}
      </div>
    </Notice>
  );
}

/** Git makes no commit until it knows whose it is. */
export function Identify({ onDone }: { onDone: () => void }): ReactNode {
  const form = useKeptForm('git identity', onDone);
  const [name, setName] = form.field('name', useProfile().name);
  const [email, setEmail] = form.field('email', '');
  const { busy, failure, run } = useAction();
  const save = (): void =>
    run(() => call('git.identify', { name, email }).then(loadAppState).then(form.finish));
  return (
    <Notice tone="orange" title="Nothing was committed, because git does not know who you are">
      <div
        className="stack"
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
          event.preventDefault();
          save();
        }}
      >
        <p>Your team sees these beside your changes. They are saved for this repository only.</p>
        <TextField label="Your name" value={name} onChange={setName} />
        <TextField autoFocus label="Your email address" inputMode="email" value={email} onChange={setEmail} />
        <FailureNotice failure={failure} />
        <div>
          <Button busy={busy} onClick={save}>
            Save and go on
          </Button>
        </div>
      </div>
    </Notice>
  );
}
