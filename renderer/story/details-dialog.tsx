import { dialects } from '@cucumber/gherkin';
import { useState, type ReactNode } from 'react';
import type { StoryView } from '../../shared/story/view';
import { search } from '../stories/search';
import { useStories } from '../stories/stories-store';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, Select, TextField } from '../ui/fields';
import { editStory } from './story-store';

const CANDIDATES_SHOWN = 6;

export function DetailsDialog({
  view: { story, file },
  onClose,
}: {
  view: StoryView;
  onClose: () => void;
}): ReactNode {
  const [tags, setTags] = useState(story.tags.join(' '));
  const [language, setLanguage] = useState(story.language);
  const [dependsOn, setDependsOn] = useState(story.dependsOn);
  const [query, setQuery] = useState('');
  const others = useStories((state) => state.stories).filter(({ id }) => id !== story.id);
  const found = search(others, query).slice(0, CANDIDATES_SHOWN);
  const listed = others.filter((other) => dependsOn.includes(other.id) || found.includes(other));

  const save = async (): Promise<void> => {
    const tagList = [...new Set(tags.split(/[\s,@]+/).filter(Boolean))];
    if (await editStory(story.id, { type: 'details', tags: tagList, language, dependsOn })) onClose();
  };
  return (
    <Dialog
      title="Story details"
      description={
        <>
          Kept in <code>{file}</code>
        </>
      }
      onClose={onClose}
      onSubmit={() => void save()}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit">
            Save
          </Button>
        </>
      }
    >
      <TextField
        label="Tags"
        hint="Separated by spaces, such as a ticket key. They go on the exported feature."
        value={tags}
        onChange={setTags}
      />
      <Select label="Language of the scenarios" value={language} onChange={setLanguage}>
        {Object.entries(dialects)
          .sort(([, a], [, b]) => a.name.localeCompare(b.name))
          .map(([code, { name }]) => (
            <option key={code} value={code}>
              {name}
            </option>
          ))}
      </Select>
      <TextField
        label="Depends on"
        type="search"
        placeholder="Find a story"
        value={query}
        onChange={setQuery}
      />
      <div className="stack tight">
        {listed.map(({ id, title }) => (
          <Checkbox
            key={id}
            label={title}
            checked={dependsOn.includes(id)}
            onChange={(on) =>
              setDependsOn(on ? [...dependsOn, id] : dependsOn.filter((other) => other !== id))
            }
          />
        ))}
        {listed.length === 0 && <p className="muted">No other story matches.</p>}
      </div>
    </Dialog>
  );
}
