import { sourcesCommands } from '../../shared/api/sources';
import { Failure } from '../../shared/contract/failure';
import { newSteps } from '../checks/new-steps';
import { relevantSteps } from '../checks/relevant-steps';
import { changeStory } from '../editing/change-story';
import { handle } from '../session/handle';
import { addAttachments, attachable, removeAttachment, type Attachable } from '../sources/attachments';
import { allowCode, mayReadCode } from '../sources/code-consent';
import { glossaryOf } from '../sources/glossary';
import { sourcesOf } from '../sources/story-sources';
import { findStory } from '../story/story-store';

export default handle(sourcesCommands, {
  'sources.list': async ({ story: reference }, { session: { workspace } }) => {
    const story = findStory(workspace, reference);
    const { pictures, ...rest } = await sourcesOf(workspace, story);
    const { steps, text } = await relevantSteps(workspace, story);
    return {
      ...rest,
      pictures: pictures.map(({ file }) => file),
      glossary: glossaryOf(workspace),
      steps: { count: steps.length, text: `${text.steps}\n\n${text.scenarios}`.trim() },
    };
  },

  'sources.picture': async ({ story, file }, { session: { workspace } }) => {
    const { pictures } = await sourcesOf(workspace, findStory(workspace, story));
    const picture = pictures.find((each) => each.file === file);
    if (!picture) throw new Failure('not-found', 'This is not one of the story’s pictures.', { file });
    return picture;
  },

  'sources.attach': async ({ story: reference, files, as }, { session }) => {
    const { workspace } = session;
    const { id } = findStory(workspace, reference);
    const read: Attachable[] = [];
    for (const { name, base64 } of files) read.push(await attachable(name, Buffer.from(base64, 'base64')));
    const stamp = session.stamp(as);
    const { attachments = [] } = await changeStory(workspace, id, stamp, (story, alongside) => {
      alongside.push(...addAttachments(workspace, story, read, stamp));
    });
    const added = attachments.filter(({ name }) => read.some((each) => each.name === name));
    return { files: added.map(({ file }) => file) };
  },

  'sources.detach': async ({ story: reference, files, as }, { session }) => {
    const { workspace } = session;
    const { id, attachments: before = [] } = findStory(workspace, reference);
    const { attachments = [] } = await changeStory(workspace, id, session.stamp(as), (story, alongside) => {
      for (const file of new Set(files)) alongside.push(...removeAttachment(workspace, story, file));
    });
    return {
      files: before.map(({ file }) => file).filter((file) => !attachments.some((kept) => kept.file === file)),
    };
  },

  'sources.newSteps': ({ story }, { session: { workspace }, signal }) =>
    newSteps(workspace, findStory(workspace, story), signal),

  'sources.code': (_input, { session }) => ({ allowed: mayReadCode(session) }),

  'sources.allowCode': ({ allowed }, { session }) => {
    allowCode(session, allowed);
    return { allowed: mayReadCode(session) };
  },
});
