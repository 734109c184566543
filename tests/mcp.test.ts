import { expect, it } from 'vitest';
import { loans } from './briefs/loans';
import { agentOn } from './support/mcp';

const LOST =
  'Scenario: A lost book\n  Given a lost book\n  When the member renews the loan\n  Then it is refused';

it.each([false, true])('“amigos mcp” serves the official client (modern: %s)', async (modern) => {
  const box = await loans({ story: { questions: [] } });
  await box.json(['approve', 'loan']);
  await box.json(['export']);
  const person = () => ({ action: 'accept', content: { option: 'Add the scenario as proposed' } });
  const { client, use } = await agentOn(box, { built: true, modern, person });
  try {
    expect(await use('get_hand_off', { story: 'loan' })).toBe((await box.json(['hand-off', 'loan'])).page);
    const [, id] = /Raised brief (\w+)/.exec(await use('raise_brief', { story: 'loan', scenario: LOST }));
    expect(await use('ask_person', { story: 'loan', id })).toContain('opens an amendment');
    expect(box.read('features/renew-a-loan.feature')).not.toContain('A lost book');
    await box.json(['approve', 'loan', '--reason', 'A lost book']);
    await box.json(['export']);
    expect(box.read('features/renew-a-loan.feature')).toContain('Scenario: A lost book');
    expect(await use('verify')).toContain('Intact: 3 locked scenarios');
  } finally {
    await client.close();
  }
});
