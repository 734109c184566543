import { tableOf } from './tables';
import { readyStory } from './workspace';

/** The fields of a story that is ready but for its one table, which decides `outcome`. */
export function deciding(title, outcome, conditions, rules, fields = {}) {
  const table = tableOf(conditions, rules, {
    name: `${title} policy`,
    outcomes: [{ name: outcome }],
    ...fields,
  });
  return { ...readyStory(), title, tables: [table] };
}

export const cancelling = () =>
  deciding('Cancel a booking', 'Refund', { Notice: 'duration' }, [
    ['under 48 hours', '50%'],
    ['at least 48 hours', '100%'],
  ]);

/** It disagrees with `cancelling` for gold members who give one to two days' notice. */
export const perks = (fields) =>
  deciding(
    'Member perks',
    'refund',
    { Tier: 'enum: gold, silver', notice: 'duration' },
    [
      ['gold', 'at least 1 day', '100 %'],
      ['gold', 'under 1 day', '50%'],
      ['silver', 'under 2 days', '50%'],
      ['silver', 'at least 2 days', '100%'],
    ],
    fields,
  );
