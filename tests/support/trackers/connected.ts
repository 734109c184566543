import { readStories, updateStory } from '../../../core/story/story-store';
import { readyStory, testWorkspace } from '../workspace';
import { PEOPLE, standIn } from './stand-in';

/** A user of `tracker`, with short ways to pull and post. */
export async function userOf(tracker, person, options) {
  const box = await testWorkspace(options);
  await box.call('trackers.connect', tracker.connection(person));
  const preview = (about, asNew) => box.call('trackers.preview', { about, asNew });
  const pulled = (from, more) => box.call('trackers.pull', { from, ...more });
  return {
    ...box,
    tracker,
    preview,
    pulled,
    stories: () => readStories(box.workspace).stories,
    pull: async (from, more) =>
      box.call('backlog.import', { files: [await pulled(from, more)], dryRun: more?.dryRun }),
    post: async (about, asNew) =>
      box.call('trackers.post', { about, asNew, digest: (await preview(about, asNew)).digest }),
  };
}

export async function connected(service, options) {
  return userOf(await standIn(service), PEOPLE.owner, options);
}

/** A story that came from a ticket and is ready to approve. */
export async function pulledStory(service, fields) {
  const box = await connected(service);
  const { title, draft, ...ready } = { ...readyStory(), ...fields };
  const ticket = box.tracker.add({ title, description: draft });
  const [{ id: story }] = (await box.pull(box.tracker.linkOf(ticket))).stories;
  const change = (edit) => updateStory(box.workspace, story, edit);
  await change((stored) => void Object.assign(stored, ready));
  return { ...box, ticket, story, change };
}
