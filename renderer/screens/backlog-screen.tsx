import { Archive, ArchiveRestore, FileDown, Import, LayoutList, Plus, SearchX, Users } from 'lucide-react';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { canRefineInBulk } from '../../shared/api/refine-many';
import { STATUS_NAMES } from '../../shared/status/open-points';
import type { StorySummary } from '../../shared/status/view';
import { awaited, hasQuestions, isStale } from '../../shared/status/waiting';
import { plural } from '../../shared/text/plural';
import { search } from '../backlog/search';
import { ArchivedMatches } from '../backlog/search-hint';
import { StoryRows } from '../backlog/story-rows';
import { TourCard } from '../backlog/tour';
import { useBacklog } from '../backlog/use-backlog';
import { WaitingForMe, type StoryKind } from '../backlog/waiting-for-me';
import { showOverlay } from '../client/navigation';
import { RefineManyDialog } from '../personas/refine-many-dialog';
import { saveReport } from '../story/save-report';
import { archiveStories, createStory } from '../story/story-actions';
import { Button, IconButton } from '../ui/button';
import { Checkbox, Select, TextField } from '../ui/fields';
import { Empty, Screen } from '../ui/layout';
import { FailureNotice } from '../ui/notice';
import '../backlog/backlog.css';

const FILTERS: { label: string; keeps: (story: StorySummary) => boolean }[] = [
  { label: 'All stories', keeps: ({ archived }) => !archived },
  ...Object.entries(STATUS_NAMES).map(([status, label]) => ({
    label,
    keeps: (story: StorySummary) => !story.archived && story.status === status,
  })),
  {
    label: 'Waiting for the owner',
    keeps: (story) => !story.archived && awaited(story).includes('owner'),
  },
  {
    label: 'Waiting for a developer',
    keeps: (story) => !story.archived && awaited(story).includes('developer'),
  },
  { label: 'With open questions', keeps: hasQuestions },
  { label: 'With stale items', keeps: isStale },
  {
    label: 'Changed by an import',
    keeps: ({ archived, importNews }) => !archived && importNews !== undefined,
  },
  { label: 'Archived', keeps: ({ archived }) => archived },
];

const ARCHIVED = FILTERS.findIndex(({ label }) => label === 'Archived');

// Outlives the screen, so that coming back from a story finds the list as it was.
const useFilter = create(() => ({ query: '', filter: 0 }));

const FILTER_OF: Record<StoryKind, string> = {
  questions: 'With open questions',
  stale: 'With stale items',
  amendments: STATUS_NAMES.amending,
};

function showOnly(kind: StoryKind): void {
  useFilter.setState({ query: '', filter: FILTERS.findIndex(({ label }) => label === FILTER_OF[kind]) });
  document.querySelector<HTMLElement>('.backlog-toolbar select')?.focus();
}

function SelectionActions({ selected, onDone }: { selected: StorySummary[]; onDone: () => void }): ReactNode {
  const [refining, setRefining] = useState<string[]>();
  const refinable = selected.filter(canRefineInBulk).map(({ id }) => id);
  const archived = !selected.every((story) => story.archived);
  const archive = async (): Promise<void> => {
    const ids = selected.map(({ id }) => id);
    if (await archiveStories(ids, archived)) onDone();
  };
  return (
    <>
      {selected.length > 0 && (
        <>
          <Button
            icon={Users}
            disabled={refinable.length === 0}
            title={
              refinable.length < selected.length ? 'Approved and archived stories are left out.' : undefined
            }
            onClick={() => setRefining(refinable)}
          >
            Refine {refinable.length}
          </Button>
          <Button icon={archived ? Archive : ArchiveRestore} onClick={() => void archive()}>
            {archived ? 'Archive' : 'Restore'}
          </Button>
        </>
      )}
      {refining && <RefineManyDialog stories={refining} onClose={() => setRefining(undefined)} />}
    </>
  );
}

function Backlog(): ReactNode {
  const { stories, loading } = useBacklog();
  const { query, filter } = useFilter();
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const shown = useMemo(
    () =>
      search(
        stories.filter((story) => FILTERS[filter]?.keeps(story)),
        query,
      ),
    [stories, query, filter],
  );
  const selected = shown.filter(({ id }) => ticked.has(id));
  const tick = (id: string, on: boolean): void =>
    setTicked(new Set(on ? [...ticked, id] : [...ticked].filter((other) => other !== id)));
  const selectAll = useRef<HTMLInputElement>(null);
  const untick = (): void => {
    // The button that has the focus goes with the selection.
    selectAll.current?.focus();
    setTicked(new Set());
  };
  return (
    <>
      <div className="backlog-toolbar row wrap">
        <Checkbox
          ref={selectAll}
          label="Select all"
          hideLabel
          checked={selected.length > 0 && selected.length === shown.length}
          onChange={(on) => setTicked(new Set(on ? shown.map(({ id }) => id) : []))}
        />
        <TextField
          label="Search stories"
          hideLabel
          type="search"
          placeholder="Search stories"
          value={query}
          onChange={(text) => useFilter.setState({ query: text })}
        />
        <Select
          label="Show"
          hideLabel
          value={filter}
          onChange={(at) => useFilter.setState({ filter: Number(at) })}
        >
          {FILTERS.map(({ label, keeps }, at) => (
            <option key={label} value={at}>
              {label} ({stories.filter(keeps).length})
            </option>
          ))}
        </Select>
        {filter !== ARCHIVED && (
          <ArchivedMatches
            stories={stories}
            query={query}
            onShow={() => useFilter.setState({ filter: ARCHIVED })}
          />
        )}
        <SelectionActions selected={selected} onDone={untick} />
        <span className="backlog-count muted small" role="status">
          {loading ? 'Reading stories…' : plural(shown.length, 'story', 'stories')}
        </span>
      </div>
      {shown.length > 0 || loading ? (
        <StoryRows stories={shown} ticked={ticked} onTick={tick} />
      ) : (
        <Empty
          icon={SearchX}
          title="No story matches"
          actions={
            <Button onClick={() => useFilter.setState({ query: '', filter: 0 })}>Clear the search</Button>
          }
        >
          Search looks in titles, drafts, tags, accepted claims, decisions and scenario names. Put a phrase in
          quotation marks.
        </Empty>
      )}
    </>
  );
}

export function BacklogScreen(): ReactNode {
  const { stories, unreadable, loading } = useBacklog();
  const isEmpty = stories.length === 0 && !loading;
  const starters = (
    <>
      <Button icon={Import} onClick={() => showOverlay({ name: 'import' })}>
        Import
      </Button>
      <Button variant="primary" icon={Plus} onClick={() => void createStory()}>
        Write a story
      </Button>
    </>
  );
  const report = (
    <IconButton icon={FileDown} label="Save a report of all stories" onClick={() => void saveReport()} />
  );
  return (
    <Screen
      title="Stories"
      actions={
        !isEmpty && (
          <>
            {report}
            {starters}
          </>
        )
      }
    >
      <div className="backlog">
        <TourCard />
        <WaitingForMe onAll={showOnly} />
        {unreadable.length > 0 && (
          <div
            className="backlog-unreadable stack tight"
            tabIndex={0}
            role="group"
            aria-label="Files that could not be opened"
          >
            {unreadable.map((failure, at) => (
              <FailureNotice key={at} failure={failure} />
            ))}
          </div>
        )}
        {isEmpty ? (
          <Empty icon={LayoutList} title="No stories yet" actions={starters}>
            Write one in your own words, or drop a file of stories here: text, Markdown, a spreadsheet or an
            export from your tracker.
          </Empty>
        ) : (
          <Backlog />
        )}
      </div>
    </Screen>
  );
}
