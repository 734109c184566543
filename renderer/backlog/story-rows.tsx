import { useVirtualizer } from '@tanstack/react-virtual';
import { Link2 } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { describeCount } from '../../shared/status/describe-points';
import type { StorySummary } from '../../shared/status/view';
import { awaited } from '../../shared/status/waiting';
import { IMPORT_NEWS_NAMES } from '../../shared/story/imported';
import { plural } from '../../shared/text/plural';
import { openStory } from '../client/navigation';
import { Badge, StatusBadge } from '../ui/badge';
import { Checkbox } from '../ui/fields';
import { useBacklog } from './use-backlog';

const ROW_HEIGHT = 58;

function nextStep({ status, blockers, firstBlocker, scenarios, proposals }: StorySummary): string {
  if (status === 'drifted') return 'Its feature file was changed without approval.';
  if (status === 'draft') return 'Not reviewed yet.';
  if (firstBlocker) return `${describeCount(blockers)} · ${firstBlocker}`;
  if (status === 'amending') return 'Its changes wait for approval.';
  if (status === 'approved') return 'Approved, and waiting to be exported.';
  return [plural(scenarios, 'scenario'), proposals > 0 && plural(proposals, 'proposal')]
    .filter(Boolean)
    .join(' · ');
}

function Dependencies({ ids }: { ids: string[] }): ReactNode {
  const { stories } = useBacklog();
  const titles = ids.map((id) => stories.find((story) => story.id === id)?.title ?? id).join(', ');
  return (
    <Badge icon={Link2} title={`Depends on ${titles}`}>
      After {titles}
    </Badge>
  );
}

interface StoryRowsProps {
  stories: StorySummary[];
  ticked: ReadonlySet<string>;
  onTick: (id: string, on: boolean) => void;
}

export function StoryRows({ stories, ticked, onTick }: StoryRowsProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: stories.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
  });
  return (
    <div ref={scroller} className="story-rows">
      <ul className="plain-list" aria-label="Stories" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const story = stories[index];
          if (!story) return null;
          const { id, title, tags, dependsOn, status, stale, importNews } = story;
          const waitsFor = awaited(story);
          return (
            <li key={id} className="story-row" style={{ top: start, height: ROW_HEIGHT }}>
              <Checkbox
                label={`Select ${title}`}
                hideLabel
                checked={ticked.has(id)}
                onChange={(on) => onTick(id, on)}
              />
              <button className="grow" onClick={() => openStory(story)}>
                <strong className="truncate">{title}</strong>
                <span className="muted small truncate">{nextStep(story)}</span>
              </button>
              <span className="story-row-facts row">
                {importNews && <Badge tone="orange">{IMPORT_NEWS_NAMES[importNews]}</Badge>}
                {stale > 0 && <Badge tone="orange">Stale</Badge>}
                {tags[0] && <Badge title={tags.join(', ')}>{tags[0]}</Badge>}
                {dependsOn.length > 0 && <Dependencies ids={dependsOn} />}
                {status !== 'draft' && waitsFor.length > 0 && (
                  <span className="muted small">Waits for {waitsFor.join(' and ')}</span>
                )}
              </span>
              <span className="story-row-status">
                <StatusBadge status={status} />
              </span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
