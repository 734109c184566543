import { expect } from 'vitest';
import { user } from './lock';
import { refundStory, restate } from './rules';

export const story = 'refund';
export const EXACTLY = 'What should happen when the notice is exactly 48 hours?';
const live = (items) => items.filter(({ state }) => state !== 'rejected');

/** The story `refund` with a table of these rules, accepted unless it says otherwise. */
export async function refunds(rules, { accept = true, ...fields } = {}) {
  const box = await user();
  await box.addStory(refundStory(fields));
  const view = () => box.call('story.get', { story });
  const edit = (...edits) => box.call('story.edit', { story, edits });
  const table = async () => live((await view()).story.tables)[0];
  const open = async () => (await view()).blockers;
  const notes = await restate(box, ...rules);
  if (accept && (await table())) await edit({ type: 'accept', items: [(await table()).id] });
  return {
    ...{ ...box, view, edit, table, open, notes },
    asked: async () => (await open()).map(({ message }) => message),
    cells: async () => (await table()).rules.map(({ when, then }) => [...when, ...then].join(' | ')),
    async settle(answer, at = 0) {
      const column = typeof at === 'string' ? at : (await open())[at].item;
      const how = typeof answer === 'string' ? { outcomes: [answer] } : answer;
      return box.call('tables.settle', { story, column, kind: 'answered', ...how });
    },
    async exported() {
      expect(await open()).toEqual([]);
      await box.call('lock.approve', { story, reason: 'Decided' });
      return box.read((await box.call('lock.export', {})).files[0]);
    },
  };
}
