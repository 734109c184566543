import {
  Archive,
  ArchiveRestore,
  ArrowRight,
  FilePlus2,
  ListChecks,
  Printer,
  Redo2,
  Tags,
  Undo2,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { describeCount } from '../../shared/status/describe-points';
import type { StoryView } from '../../shared/status/view';
import { goToStory } from '../client/navigation';
import { useInPlace } from '../client/use-in-place';
import { Badge, StatusBadge } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { Menu } from '../ui/menu';
import { DetailsDialog } from './details-dialog';
import { saveReport } from './save-report';
import { editStory, takeBack, toastUndo } from './story-actions';

function Title({ view: { story, title } }: { view: StoryView }): ReactNode {
  const field = useInPlace(`title ${story.id}`, title, (text) =>
    editStory(story.id, { type: 'details', title: text }),
  );
  return (
    <h1 className="story-title grow" aria-label={title}>
      <input aria-label="Title" {...field} onChange={({ target }) => field.onChange(target.value)} />
    </h1>
  );
}

function NextStep({ view: { story, status, blockers, withoutExample } }: { view: StoryView }): ReactNode {
  if (blockers.length > 0 && status !== 'draft' && status !== 'retired') {
    return (
      <Button
        small
        variant="primary"
        icon={ListChecks}
        title="Go through them one decision at a time"
        onClick={() => goToStory(story.id, 'decide')}
      >
        {describeCount(blockers.length)}
      </Button>
    );
  }
  if (withoutExample.length > 0 && (status === 'ready' || status === 'amending')) {
    return (
      <Button small icon={FilePlus2} onClick={() => goToStory(story.id, 'map', 'withoutExample')}>
        Write the missing examples
      </Button>
    );
  }
  const label = { ready: 'Review and approve', approved: 'Go to export', amending: 'Review the changes' }[
    status as string
  ];
  return (
    label && (
      <Button small icon={ArrowRight} onClick={() => goToStory(story.id, 'approve')}>
        {label}
      </Button>
    )
  );
}

export function StoryHeader({ view, isDeciding }: { view: StoryView; isDeciding: boolean }): ReactNode {
  const { id, archived } = view.story;
  const [showingDetails, setShowingDetails] = useState(false);
  const archive = async (): Promise<void> => {
    if (await editStory(id, { type: 'details', archived: !archived }))
      toastUndo(archived ? 'Restored.' : 'Archived.');
  };
  return (
    <header className="screen-header above-tabs">
      <Title key={id} view={view} />
      {archived && <Badge icon={Archive}>Archived</Badge>}
      <StatusBadge status={view.status} />
      {!isDeciding && <NextStep view={view} />}
      <span className="story-tools row">
        <IconButton small icon={Undo2} label="Undo last edit" onClick={() => void takeBack('undo')} />
        <IconButton small icon={Redo2} label="Redo last edit" onClick={() => void takeBack('redo')} />
        <Menu
          label="Story actions"
          items={[
            {
              label: 'Kind, folder, tags, language and dependencies…',
              icon: Tags,
              onSelect: () => setShowingDetails(true),
            },
            { label: 'Save a sheet to print', icon: Printer, onSelect: () => void saveReport(id) },
            {
              label: archived ? 'Restore' : 'Archive',
              icon: archived ? ArchiveRestore : Archive,
              onSelect: () => void archive(),
            },
          ]}
        />
      </span>
      {showingDetails && <DetailsDialog view={view} onClose={() => setShowingDetails(false)} />}
    </header>
  );
}
