import { PanelRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { describeCount } from '../../shared/status/describe-points';
import type { StoryView } from '../../shared/status/view';
import type { Blocker } from '../../shared/story/blocker';
import { AcrossStories } from '../across/across-stories';
import { ApproveTab } from '../approvals/approve-tab';
import { BriefsTab } from '../briefs/briefs-tab';
import { goToStory, type Route, type StoryTab } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { DraftTab } from '../draft/draft-tab';
import { EvidenceTab } from '../evidence/evidence-tab';
import { OldScript } from '../gate/old-script';
import { ImportNewsNotice } from '../import/import-news';
import { ExampleMap } from '../map/example-map';
import { AfterRound } from '../meeting/after-round';
import { FocusedView } from '../meeting/focused-view';
import { MeetingRoom, MeetingStrip, StartMeeting } from '../meeting/meeting-room';
import { useMeeting } from '../meeting/use-meeting';
import { OwnChat } from '../personas/chat-dialog';
import { RoundTable } from '../personas/round-table';
import { StoryHeader } from '../story/story-header';
import { TablesTab } from '../tables/tables-tab';
import { BriefOnTicket } from '../trackers/brief-on-ticket';
import { Badge, type Tone } from '../ui/badge';
import { Boundary } from '../ui/boundary';
import { Button } from '../ui/button';
import { FailureNotice } from '../ui/notice';
import { Tabs } from '../ui/tabs';
import '../story/story.css';

type StoryRoute = Extract<Route, { screen: 'story' }>;

const usePanel = create(() => ({ open: true }));

function tabsOf({ blockers, status }: StoryView): { id: StoryTab; label: string; badge?: ReactNode }[] {
  const count = (tone: Tone, ...kinds: Blocker['kind'][]): ReactNode => {
    const open = blockers.filter(({ kind }) => kinds.includes(kind)).length;
    return (
      open > 0 && (
        <Badge tone={tone} title={`${open} of the ${describeCount(blockers.length)}`}>
          {open}
        </Badge>
      )
    );
  };
  return [
    { id: 'draft', label: 'Draft' },
    { id: 'decide', label: 'Decide' },
    {
      id: 'map',
      label: 'Example map',
      badge: status !== 'draft' && count('red', 'clause', 'scenario', 'finding', 'stale', 'question'),
    },
    { id: 'tables', label: 'Tables', badge: count('orange', 'unspecified', 'conflict') },
    { id: 'briefs', label: 'Briefs', badge: count('purple', 'brief') },
    { id: 'approve', label: 'Approve', badge: status === 'drifted' && <Badge tone="red">drifted</Badge> },
    { id: 'evidence', label: 'Evidence' },
  ];
}

function contentOf(view: StoryView, route: StoryRoute): ReactNode {
  switch (route.tab) {
    case 'draft':
      return <DraftTab view={view} />;
    case 'decide':
      return <FocusedView view={view} />;
    case 'map':
      return <ExampleMap view={view} focus={route.focus} />;
    case 'tables':
      return (
        <>
          <AcrossStories view={view} focus={route.focus} />
          <TablesTab view={view} focus={route.focus} />
        </>
      );
    case 'briefs':
      return <BriefsTab view={view} focus={route.focus} Aside={BriefOnTicket} />;
    case 'approve':
      return <ApproveTab view={view} />;
    case 'evidence':
      return <EvidenceTab view={view} />;
  }
}

export function StoryScreen({ route }: { route: StoryRoute }): ReactNode {
  const { data: view, failure } = useCoreQuery('story.get', { story: route.story }, { keepOnFailure: true });
  const panelOpen = usePanel(({ open }) => open);
  const [meeting, setMeeting] = useMeeting(route.story);

  const trouble = failure && (
    <div className="story-trouble">
      <FailureNotice failure={failure} />
    </div>
  );
  if (!view) return trouble;
  if (meeting && route.tab === 'decide') {
    return (
      <MeetingRoom key={route.story} view={view} meeting={meeting} onChange={setMeeting}>
        {trouble}
        <OldScript />
        <OwnChat story={view.story.id} />
      </MeetingRoom>
    );
  }
  const hasPanel = route.tab === 'draft' || route.tab === 'map';
  const toggle = hasPanel && (
    <Button
      small
      variant="quiet"
      icon={PanelRight}
      aria-pressed={panelOpen}
      onClick={() => usePanel.setState({ open: !panelOpen })}
    >
      Round table
    </Button>
  );
  return (
    <div className="screen">
      <StoryHeader view={view} isDeciding={route.tab === 'decide'} />
      {meeting && <MeetingStrip view={view} meeting={meeting} onChange={setMeeting} />}
      {trouble}
      <OldScript />
      <ImportNewsNotice key={view.story.id} view={view} />
      <OwnChat story={view.story.id} />
      <Tabs
        label="Story"
        tabs={tabsOf(view)}
        current={route.tab}
        onChange={(tab) => goToStory(route.story, tab)}
        aside={route.tab === 'decide' ? <StartMeeting view={view} /> : toggle}
      >
        <div className="story-body">
          <div className="story-content" key={`${route.story} ${route.tab}`}>
            <Boundary>{contentOf(view, route)}</Boundary>
          </div>
          {hasPanel && panelOpen && (
            <aside className="story-panel" aria-label="Round table">
              <AfterRound view={view} />
              <Boundary of={route.story}>
                <RoundTable view={view} />
              </Boundary>
            </aside>
          )}
        </div>
      </Tabs>
    </div>
  );
}
