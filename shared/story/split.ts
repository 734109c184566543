import { newId } from './ids';
import { clausePartSchema, newStory, type Story } from './story';

/** Makes a story of each part of an accepted split that has none yet, and notes its id on the part. */
export function storiesFromSplits(parent: Story): Story[] {
  return parent.splits
    .filter((split) => split.state === 'accepted')
    .flatMap(({ parts, origin, decided }) =>
      parts
        .filter((part) => !part.story)
        .map((part) => {
          const taken = { state: 'accepted' as const, origin, decided };
          const story = newStory({
            title: part.title,
            language: parent.language,
            tags: parent.tags,
            clause: clausePartSchema.options.flatMap((name) =>
              part[name] ? { id: newId(), ...taken, part: name, text: part[name] } : [],
            ),
            scenarios: part.gherkin.trim() ? [{ id: newId(), ...taken, gherkin: part.gherkin }] : [],
          });
          part.story = story.id;
          return story;
        }),
    );
}
