import { describe, expect, test } from 'vitest';
import { gherkin, kinds, roundTable, STEPS, THIRD } from '../../tests/support/model-round';

describe('Gherkin from a model', () => {
  const WEAK = gherkin('A third renewal', 'Given a loan\nWhen the member renews it\nThen it works correctly');

  test('goes back with its faults, and the repair is kept', async () => {
    const { refine, answers, server, asked } = await roundTable();
    answers.tester = { scenarios: [{ gherkin: WEAK }] };
    answers.repair = { scenarios: [{ number: 1, gherkin: THIRD }] };
    const { story, turns } = await refine({ seats: ['tester'] });
    expect([asked(), story.scenarios[0].gherkin, turns[0].tokens.input]).toEqual([
      ['tester', 'repair'],
      THIRD,
      200,
    ]);
    expect(server.requests[1].text).toMatch(/Faults:\nLine 4: /);
  });

  test('is repaired twice at most, never made worse, and shown with what remains', async () => {
    const { refine, answers, asked, call } = await roundTable();
    answers.tester = { scenarios: [{ gherkin: WEAK }] };
    answers.repair = {
      scenarios: [
        { number: 1, gherkin: 'no Gherkin at all' },
        { number: 7, gherkin: THIRD },
      ],
    };
    const { story, turns } = await refine({ seats: ['tester'] });
    expect([asked(), story.scenarios[0].gherkin]).toEqual([['tester', 'repair', 'repair'], WEAK]);
    expect(turns[0].notes).toEqual([
      expect.stringMatching(/did not say whether doing nothing/),
      'Repair left faults in 1 scenario.',
    ]);
    const { findings } = await call('story.get', { story: 'loan' });
    expect(findings).toContainEqual(
      expect.objectContaining({ check: 'weak-oracle', item: story.scenarios[0].id }),
    );
  });

  test('survives a repair that fails', async () => {
    const { refine, server } = await roundTable();
    server.script({ json: { scenarios: [{ gherkin: 'Given nothing parses' }] } }, { status: 402 });
    const { story, turns } = await refine({ seats: ['tester'] });
    expect([kinds(story.scenarios), turns[0].notes[1]]).toEqual([
      ['proposed proposed'],
      expect.stringMatching(/repair failed/),
    ]);
  });

  test('is not mended when it is the owner’s own, but gets a verdict and a tighter outcome', async () => {
    const steps = 'Given a loan\nWhen the member renews it\nThen no error is shown';
    const { refine, answers, asked, edit } = await roundTable({ draft: steps });
    const tighter = gherkin('Renewal', STEPS);
    const doingNothing = { passes: true, why: 'Nothing shows no error either.', tighter };
    answers.tester = { scenarios: [{ gherkin: gherkin('Renewal', steps), quote: steps, doingNothing }] };
    const [stated, revision] = (await refine({ seats: ['tester'] })).story.scenarios;
    expect([asked(), stated.origin.kind, stated.doingNothing.passes]).toEqual([['tester'], 'stated', true]);
    const { story } = await edit({ type: 'accept', items: [revision.id] });
    expect(story.scenarios[0]).toMatchObject({ id: stated.id, gherkin: tighter });
  });

  test('takes the story’s language, whatever the model says it is', async () => {
    const draft = 'Als Kundin möchte ich online zahlen, damit ich kein Bargeld brauche.';
    const { refine, answers, server } = await roundTable({ draft });
    const steps = 'Given eine Rechnung über 5 Euro\nWhen sie zahlt\nThen steht "Bezahlt" auf der Rechnung';
    answers.tester = { language: 'en', scenarios: [{ gherkin: gherkin('Zahlung', steps) }] };
    const { story } = await refine();
    expect(server.requests[0].text).toContain('German (de). Keywords: "Szenario:"');
    expect([story.language, story.scenarios[0].gherkin]).toEqual([
      'de',
      expect.stringMatching(/^Szenario: Zahlung\n {2}Angenommen /),
    ]);
  });

  test('takes the model’s word for a language that code cannot tell', async () => {
    const { refine, answers, server } = await roundTable({ draft: '会員として、貸出を延長したい。' });
    answers.ba = { language: 'JA' };
    expect((await refine()).story.language).toBe('ja');
    expect(server.requests[1].text).toContain('"シナリオ:"');
  });
});
