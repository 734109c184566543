import { useVirtualizer } from '@tanstack/react-virtual';
import {
  ChevronsUpDown,
  Inbox,
  LayoutList,
  Plus,
  Scale,
  Search,
  Settings,
  ShieldCheck,
  type LucideIcon,
} from 'lucide-react';
import { memo, useMemo, useRef, type ReactNode } from 'react';
import type { WorkspaceInfo } from '../../shared/api/workspace';
import type { StorySummary } from '../../shared/status/view';
import { useBacklog } from '../backlog/use-backlog';
import { InboxCount } from '../briefs/inbox-count';
import { openStory, useNavigation } from '../client/navigation';
import { GitBar } from '../sharing/git-bar';
import { Badge, StatusIcon } from '../ui/badge';
import { Keys } from '../ui/keys';
import { Menu } from '../ui/menu';
import { ACTIONS, isAvailable, runAction, type ActionName } from './actions';
import { Logo } from './logo';

const ROW_HEIGHT = 30;
const WORKSPACE_MENU = [
  'import',
  'report',
  'open-folder',
  'join',
  'open-example',
  'close-workspace',
  'shortcuts',
] as const;

function Entry(props: {
  icon: LucideIcon;
  label: string;
  action: ActionName;
  current?: boolean;
  children?: ReactNode;
}): ReactNode {
  const { icon: Icon, label, action, current, children } = props;
  return (
    <button
      className="sidebar-entry"
      title={label}
      aria-current={current ? 'page' : undefined}
      onClick={() => runAction(action)}
    >
      <Icon />
      <span className="grow truncate">{label}</span>
      {children}
    </button>
  );
}

const StoryLink = memo(function StoryLink(props: {
  story: StorySummary;
  top: number;
  current: boolean;
}): ReactNode {
  const { story, top, current } = props;
  return (
    <button
      className="sidebar-entry"
      style={{ top }}
      title={story.title}
      aria-current={current ? 'page' : undefined}
      onClick={() => openStory(story)}
    >
      <StatusIcon status={story.status} />
      <span className="grow truncate">{story.title}</span>
    </button>
  );
});

function StoryLinks(): ReactNode {
  const all = useBacklog().stories;
  const stories = useMemo(() => all.filter(({ archived }) => !archived), [all]);
  const current = useNavigation(({ route }) => (route.screen === 'story' ? route.story : undefined));
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: stories.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  return (
    <div ref={scroller} className="sidebar-stories">
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const story = stories[index];
          return (
            story && <StoryLink key={story.id} story={story} top={start} current={story.id === current} />
          );
        })}
      </div>
    </div>
  );
}

export function Sidebar({ workspace }: { workspace: WorkspaceInfo }): ReactNode {
  const screen = useNavigation(({ route }) => route.screen);
  const drifted = useBacklog().stories.filter(({ status }) => status === 'drifted').length;
  const items = WORKSPACE_MENU.map((name) => ACTIONS[name]).filter(isAvailable);
  return (
    <nav className="sidebar" aria-label="Workspace">
      <Menu
        items={items.map(({ label, icon, run }) => ({ label, icon, onSelect: run }))}
        trigger={
          <button
            className="sidebar-entry sidebar-workspace"
            title={workspace.root}
            aria-label={`Workspace ${workspace.name}`}
          >
            <Logo size={22} />
            <strong className="grow truncate">{workspace.name}</strong>
            <ChevronsUpDown />
          </button>
        }
      />
      <Entry icon={Search} label="Search" action="palette">
        <Keys keys="Mod K" />
      </Entry>
      <Entry icon={Plus} label="New story" action="new-story" />
      <Entry icon={LayoutList} label="All stories" action="backlog" current={screen === 'backlog'} />
      <Entry icon={Scale} label="Rules" action="rules" current={screen === 'rules'} />
      <Entry icon={Inbox} label="Inbox" action="inbox" current={screen === 'inbox'}>
        <InboxCount />
      </Entry>
      <Entry icon={ShieldCheck} label="Locks" action="gate" current={screen === 'gate'}>
        {drifted > 0 && <Badge tone="red">{drifted} drifted</Badge>}
      </Entry>
      <StoryLinks />
      <Entry icon={Settings} label="Settings" action="settings" current={screen === 'settings'} />
      <GitBar />
    </nav>
  );
}
