import { BookOpen, Folder, FolderOpen, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AppState } from '../../shared/api/workspace';
import { changeAppState, loadAppState } from '../client/app-state';
import { attempt, call } from '../client/call';
import { showJoining } from '../sharing/join-dialog';
import { Button } from '../ui/button';
import { Section } from '../ui/layout';
import { FailureNotice } from '../ui/notice';
import { runAction } from './actions';
import { Logo } from './logo';

const STEPS = [
  { tone: 'yellow', title: 'Draft', text: 'Write the story as roughly as you like.' },
  { tone: 'red', title: 'Question', text: 'An analyst, a tester and a technician find the gaps.' },
  { tone: 'blue', title: 'Decide', text: 'You settle each one, or ask a developer.' },
  { tone: 'green', title: 'Lock', text: 'What you approve cannot change unnoticed.' },
];

export function Welcome({ state }: { state: AppState }): ReactNode {
  const startHere = (): void => void attempt(call('workspace.init', {})).then(loadAppState);
  return (
    <main className="welcome">
      <div className="stack loose">
        <header className="stack tight">
          <Logo size={56} />
          <h1>Three Amigos</h1>
          <p className="muted">Find the gaps in a story before anyone builds it.</p>
        </header>
        <ol className="welcome-steps plain-list">
          {STEPS.map(({ tone, title, text }) => (
            <li key={title} className={`tone-${tone}`}>
              <strong>{title}</strong>
              <p>{text}</p>
            </li>
          ))}
        </ol>
        <FailureNotice
          failure={state.failure}
          actions={
            <Button small onClick={() => void loadAppState()}>
              Try again
            </Button>
          }
        />
        <div className="stack tight">
          <div className="row wrap">
            {state.host === 'desktop' ? (
              <Button variant="primary" icon={FolderOpen} onClick={() => runAction('open-folder')}>
                Open a folder…
              </Button>
            ) : (
              <Button
                variant="primary"
                icon={FolderOpen}
                disabled={Boolean(state.failure)}
                onClick={startHere}
              >
                Start in this folder
              </Button>
            )}
            <Button
              icon={Users}
              disabled={Boolean(state.folder && state.failure)}
              onClick={() => showJoining()}
            >
              Join a team…
            </Button>
            <Button icon={BookOpen} onClick={() => runAction('open-example')}>
              Open the example
            </Button>
          </div>
          <p className="muted small">
            Stories are kept as plain files in{' '}
            {state.folder ? <code>{state.folder}</code> : 'the folder, usually your team’s git repository'}.
          </p>
        </div>
        {state.recent.length > 0 && (
          <Section title="Recent">
            <div>
              {state.recent.map((recent) => (
                <button
                  key={recent}
                  className="sidebar-entry"
                  onClick={() => void changeAppState(call('workspace.open', { recent }))}
                >
                  <Folder />
                  <strong>{recent.split(/[\\/]/).at(-1)}</strong>
                  <span className="muted truncate">{recent}</span>
                </button>
              ))}
            </div>
          </Section>
        )}
      </div>
    </main>
  );
}
