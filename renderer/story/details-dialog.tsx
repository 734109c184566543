import { useState, type ReactNode } from 'react';
import { LANGUAGES } from '../../shared/gherkin/keywords';
import type { Placing, StoryView } from '../../shared/status/view';
import { storyKindSchema } from '../../shared/story/ticket';
import { search } from '../backlog/search';
import { useBacklog } from '../backlog/use-backlog';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, Select, TextField } from '../ui/fields';
import { editStory } from './story-actions';

const CANDIDATES_SHOWN = 6;

function Offers({
  offers = [],
  onTake,
}: {
  offers?: Placing['tags'];
  onTake: (name: string) => void;
}): ReactNode {
  return (
    offers.length > 0 && (
      <div className="row wrap">
        <span className="muted small">Similar features have</span>
        {offers.slice(0, CANDIDATES_SHOWN).map(({ name, like }) => (
          <Button key={name} small title={`As “${like}” has`} onClick={() => onTake(name)}>
            {name}
          </Button>
        ))}
      </div>
    )
  );
}

export function DetailsDialog({
  view: { story, file },
  onClose,
}: {
  view: StoryView;
  onClose: () => void;
}): ReactNode {
  const form = useKeptForm(`details ${story.id}`, onClose);
  const [tags, setTags] = form.field('tags', story.tags.join(' '));
  const [folder, setFolder] = form.field('folder', story.folder ?? '');
  const placing = useCoreQuery('story.placing', { story: story.id }).data;
  const tagList = [...new Set(tags.split(/[\s,@]+/).filter(Boolean))];
  const [kind, setKind] = form.field<string>('kind', story.kind ?? '');
  const [language, setLanguage] = form.field('language', story.language);
  const [dependsOn, setDependsOn] = form.field('dependsOn', story.dependsOn);
  const [query, setQuery] = useState('');
  const others = useBacklog().stories.filter(({ id }) => id !== story.id);
  const found = search(others, query).slice(0, CANDIDATES_SHOWN);
  const listed = others.filter((other) => dependsOn.includes(other.id) || found.includes(other));

  const save = async (): Promise<void> => {
    const details = {
      tags: tagList,
      folder,
      language,
      dependsOn,
      kind: storyKindSchema.safeParse(kind).data ?? null,
    };
    if (await editStory(story.id, { type: 'details', ...details })) form.finish();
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
      onSubmit={save}
      footer={
        <>
          <Button onClick={form.finish}>Cancel</Button>
          <Button variant="primary" type="submit">
            Save
          </Button>
        </>
      }
    >
      <KeptNote of={form.key} />
      {placing?.file ? (
        <p className="muted small">
          Its feature file is <code className="verbatim">{placing.file}</code>. To file it elsewhere in the
          features folder, move that file.
        </p>
      ) : (
        <div className="stack tight">
          <TextField
            label="Folder"
            hint={`Where in ${placing?.features ?? 'the features folder'} its file goes. Leave it empty for the top.`}
            value={folder}
            onChange={setFolder}
          />
          <Offers offers={placing?.folders.filter(({ name }) => name !== folder)} onTake={setFolder} />
        </div>
      )}
      <div className="stack tight">
        <TextField
          label="Tags"
          hint="Separated by spaces, such as a ticket key. They go on the exported feature."
          value={tags}
          onChange={setTags}
        />
        <Offers
          offers={placing?.tags.filter(({ name }) => !tagList.includes(name))}
          onTake={(tag) => setTags([...tagList, tag].join(' '))}
        />
      </div>
      <Select label="Kind" value={kind} onChange={setKind}>
        <option value="">Story, with a value clause</option>
        <option value="bug">Bug</option>
        <option value="task">Task</option>
      </Select>
      <Select label="Language of the scenarios" value={language} onChange={setLanguage}>
        {[...LANGUAGES]
          .sort(([, a], [, b]) => a.localeCompare(b))
          .map(([code, name]) => (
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
