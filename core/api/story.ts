import { storyCommands } from '../../shared/api/story';
import { passageUses } from '../../shared/basis/passage-uses';
import { Failure } from '../../shared/contract/failure';
import { applyEdit } from '../../shared/editing/apply-edit';
import { storiesFromSplits } from '../../shared/story/split';
import { itemsOf, newStory } from '../../shared/story/story';
import { isInTables } from '../../shared/tables/column-questions';
import { changeStory } from '../editing/change-story';
import { handle } from '../session/handle';
import { listStories } from '../status/list-stories';
import { viewOf } from '../status/story-view';
import { archiveStories } from '../story/archive-stories';
import { historyOf } from '../story/history';
import { hasOldScript } from '../story/old-script';
import { addStories, findStory, readStories, storyChange } from '../story/story-store';

export default handle(storyCommands, {
  'story.list': ({ only }, context) => listStories(only, context),

  'story.get': ({ story }, { session: { workspace } }) => viewOf(workspace, findStory(workspace, story)),

  'story.passages': ({ story: reference }, { session: { workspace } }) => {
    const story = findStory(workspace, reference);
    return { draft: story.draft, passages: passageUses(story) };
  },

  'story.holding': ({ item }, { session: { workspace } }) => {
    const { stories } = readStories(workspace);
    const story =
      stories.find((candidate) => itemsOf(candidate).some(({ id }) => id === item)) ??
      stories.find((candidate) => isInTables(candidate, item));
    if (!story)
      throw new Failure(
        'not-found',
        `No story has an item with the id ${item}. “amigos status STORY” lists the ids.`,
      );
    return viewOf(workspace, story);
  },

  'story.oldScript': (_input, { session }) => hasOldScript(session.workspace),

  'story.placing': async ({ story }, { session: { workspace }, signal }) =>
    (await import('../status/suggest-placing')).suggestPlacing(
      workspace,
      findStory(workspace, story),
      signal,
    ),

  'story.create': async (fields, { session: { workspace, agent } }) => {
    const story = newStory({ ...fields, draftedBy: agent });
    await addStories(workspace, [story]);
    return viewOf(workspace, story);
  },

  'story.edit': async ({ story: reference, edits, as }, { session }) => {
    const { workspace } = session;
    const stamp = session.stamp(as);
    const typing = edits.every(({ type }) => type === 'draft');
    const saved = await changeStory(
      workspace,
      reference,
      stamp,
      (story, alongside) => {
        for (const edit of edits) applyEdit(story, edit, stamp);
        alongside.push(...storiesFromSplits(story).flatMap((part) => storyChange(workspace, part)));
      },
      { gesture: typing ? 'typing' : undefined },
    );
    return viewOf(workspace, saved);
  },

  'story.archive': async ({ stories, archived }, { session }) => ({
    changed: await archiveStories(session.workspace, stories, archived),
  }),

  'story.undo': (choice, { session }) => historyOf(session.workspace).undo(choice),
  'story.redo': (choice, { session }) => historyOf(session.workspace).redo(choice),
});
