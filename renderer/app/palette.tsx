import { Command } from 'cmdk';
import { useState, type ReactNode } from 'react';
import { matching } from '../../shared/text/search-text';
import { search } from '../backlog/search';
import { useBacklog } from '../backlog/use-backlog';
import { openStory } from '../client/navigation';
import { Badge, StatusIcon } from '../ui/badge';
import { Keys } from '../ui/keys';
import { ACTIONS, isAvailable } from './actions';

const STORIES_SHOWN = 8;

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const [query, setQuery] = useState('');
  const stories = search(useBacklog().stories, query).slice(0, STORIES_SHOWN);
  const actions = Object.values(ACTIONS).filter(
    (action) => action !== ACTIONS.palette && isAvailable(action) && matching(query)(action.label),
  );
  // Runs once the palette has gone, so that Undo does not act on its search field.
  const choose = (run: () => void) => (): void => {
    onClose();
    setTimeout(run);
  };
  return (
    <Command.Dialog
      open
      onOpenChange={onClose}
      label="Search and commands"
      shouldFilter={false}
      overlayClassName="overlay"
      contentClassName="dialog palette"
    >
      <Command.Input value={query} onValueChange={setQuery} placeholder="Find a story or a command…" />
      {stories.length + actions.length === 0 && <p className="palette-empty muted">Nothing matches.</p>}
      <Command.List tabIndex={0}>
        {actions.length > 0 && (
          <Command.Group heading="Commands">
            {actions.map(({ label, icon: Icon, keys, run }) => (
              <Command.Item key={label} value={label} className="menu-item" onSelect={choose(run)}>
                <Icon />
                <span className="grow">{label}</span>
                {keys && <Keys keys={keys} />}
              </Command.Item>
            ))}
          </Command.Group>
        )}
        {stories.length > 0 && (
          <Command.Group heading="Stories">
            {stories.map((story) => (
              <Command.Item
                key={story.id}
                value={story.id}
                className="menu-item"
                onSelect={choose(() => openStory(story))}
              >
                <StatusIcon status={story.status} />
                <span className="grow truncate">{story.title}</span>
                {story.archived && <Badge>Archived</Badge>}
              </Command.Item>
            ))}
          </Command.Group>
        )}
      </Command.List>
    </Command.Dialog>
  );
}
