import { readStories, updateStory } from '../../core/story/story-store';
import { cancelling, deciding, perks } from './across';
import { shareWorkspace } from './clones';
import { QUESTIONS } from './open-story';
import { PEOPLE, standIn } from './trackers/stand-in';
import { readyStory } from './workspace';

export const [LOAN, HOLD] = ['Renew a loan', 'Hold a book'];

/**
 * Work for every screen: three questions in LOAN, a brief on HOLD's ticket, a contradiction, two pairs of names
 * that look alike, and files to commit. Open the page with its `env`, and call `closeStandIns` afterwards.
 */
export async function busyTeam(box) {
  const { remote } = shareWorkspace(box);
  await box.addStory({ ...readyStory(), id: 'loan', questions: Object.values(QUESTIONS) });
  await box.addStory({ id: 'cancel', ...cancelling() });
  await box.addStory({ id: 'perks', ...perks() });
  const tiers = { 'Member tier': 'enum: gold, silver' };
  await box.addStory(deciding('Eat at the café', 'Café refund', tiers, [['gold, silver', '10%']]));

  const tracker = await standIn('github');
  const { claims, scenarios } = readyStory();
  const ticket = tracker.add({
    title: HOLD,
    description: 'As a member, I want to hold a book, so that it waits for me.',
  });
  await box.call('trackers.connect', tracker.connection());
  await box.call('backlog.import', { files: [await box.call('trackers.pull', { from: tracker.query })] });
  const { id } = readStories(box.workspace).stories.find((story) => story.ticket);
  const questions = [QUESTIONS.receipt];
  await updateStory(
    box.workspace,
    id,
    (story) => void Object.assign(story, { claims, scenarios, questions }),
  );
  await box.call('briefs.raise', { story: id, about: 'receipt' });
  return { remote, tracker, ticket, env: { AMIGOS_TOKEN_GITHUB: PEOPLE.owner.token } };
}
