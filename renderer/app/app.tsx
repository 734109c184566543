import { useEffect, type ReactNode } from 'react';
import { RulesScreen } from '../across/rules-screen';
import { TourBar } from '../backlog/tour';
import { loadAppState, useApp } from '../client/app-state';
import { showOverlay, useNavigation, useOverlay, type Route } from '../client/navigation';
import { ImportDialog } from '../import/import-dialog';
import { BacklogScreen } from '../screens/backlog-screen';
import { GateScreen } from '../screens/gate-screen';
import { InboxScreen } from '../screens/inbox-screen';
import { SettingsScreen } from '../screens/settings-screen';
import { StoryScreen } from '../screens/story-screen';
import { JoinDialog } from '../sharing/join-dialog';
import { PullDialog } from '../trackers/pull-dialog';
import { Boundary } from '../ui/boundary';
import { Button } from '../ui/button';
import { FailureNotice } from '../ui/notice';
import { Toaster } from '../ui/toaster';
import { Palette } from './palette';
import { ShortcutsDialog } from './shortcuts-dialog';
import { Sidebar } from './sidebar';
import { Welcome } from './welcome';
import './app.css';

function screenFor(route: Route): ReactNode {
  switch (route.screen) {
    case 'backlog':
      return <BacklogScreen />;
    case 'story':
      return <StoryScreen route={route} />;
    case 'inbox':
      return <InboxScreen focus={route.focus} />;
    case 'rules':
      return <RulesScreen decision={route.decision} />;
    case 'gate':
      return <GateScreen />;
    case 'settings':
      return <SettingsScreen section={route.section} />;
  }
}

function CurrentScreen(): ReactNode {
  const { route } = useNavigation();
  return (
    <Boundary key={route.screen} of={route.screen === 'story' ? route.story : undefined}>
      {screenFor(route)}
    </Boundary>
  );
}

function Overlays(): ReactNode {
  const { overlay } = useOverlay();
  const close = (): void => showOverlay();
  if (overlay?.name === 'import')
    return <ImportDialog files={overlay.files} text={overlay.text} onClose={close} />;
  if (overlay?.name === 'pull') return <PullDialog from={overlay.from} onClose={close} />;
  if (overlay?.name === 'palette') return <Palette onClose={close} />;
  return overlay && <ShortcutsDialog onClose={close} />;
}

export function App(): ReactNode {
  const { state, failure } = useApp();
  const workspace = state?.workspace;
  useEffect(() => {
    document.title = workspace ? `${workspace.name} – Three Amigos` : 'Three Amigos';
  }, [workspace]);

  if (!state) {
    return (
      <main className="page">
        <FailureNotice
          failure={failure}
          actions={
            <Button small onClick={() => void loadAppState()}>
              Try again
            </Button>
          }
        />
      </main>
    );
  }
  return (
    <>
      {workspace ? (
        <div className="shell" key={workspace.root}>
          <Sidebar workspace={workspace} />
          <main>
            <TourBar />
            <CurrentScreen />
          </main>
        </div>
      ) : (
        <Welcome state={state} />
      )}
      <Overlays />
      <JoinDialog />
      <Toaster />
    </>
  );
}
