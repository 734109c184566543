import { changeStory } from '../../core/editing/change-story';
import { rulesField } from '../../core/personas/rule-answer';
import { Intake } from '../../shared/personas/intake';
import { takeRules } from '../../shared/personas/take-rules';
import { withoutWithdrawn } from '../../shared/story/story';
import { item } from './workspace';

export const CLAIMS = {
  early: 'A booking cancelled more than 48 hours before the start is refunded in full.',
  late: 'A booking cancelled less than 48 hours before the start is not refunded.',
  gold: 'Gold members are always refunded in full.',
};

export const notice = (is) => ({ condition: 'Notice', type: 'duration', is, step: 'the notice is <value>' });
export const tier = (is, possible = ['gold', 'basic']) => ({
  ...{ condition: 'Tier', type: 'enum', is, possible },
  step: 'the tier is <value>',
});
export const refund = (claim, outcome, ...when) => ({
  ...{ claim, decides: 'Refund', when, outcome },
  ...{ action: 'the guest cancels the booking', step: 'the refund is <value>' },
});
export const RULES = {
  early: refund('early', '100%', notice('over 48 hours')),
  late: refund('late', '0%', notice('under 48 hours')),
  gold: refund('gold', '100%', tier('gold')),
};

/** The fields of the story `refund`, which is ready but for what its claims leave open. */
export function refundStory(fields = {}) {
  const gherkin =
    'Scenario: A confirmation\n  Given a booking\n  When the guest withdraws it\n  Then the guest gets a confirmation';
  return {
    id: 'refund',
    title: 'Cancel a booking',
    draft: 'As a guest, I want to cancel a booking, so that I get my money back.',
    claims: Object.entries(CLAIMS).map(([id, text]) => item({ id, text })),
    scenarios: [item({ gherkin })],
    ...fields,
  };
}

/** Takes these rules in as the Tester's, and gives the notes for the owner. */
export async function restate({ workspace, session }, ...rules) {
  let notes;
  await changeStory(workspace, 'refund', session.stamp(), (story) => {
    const intake = new Intake(
      withoutWithdrawn(story),
      { seat: 'tester', reviewer: 'model', approved: false },
      [],
    );
    takeRules(intake, rulesField.parse(rules));
    intake.addTo(story);
    notes = intake.notes;
  });
  return notes;
}
