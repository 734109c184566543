import { describe, expect, it } from 'vitest';
import { loans, OPTIONS, QUESTION } from '../../tests/briefs/loans';
import { agentOn } from '../../tests/support/mcp';

const ASK = { story: 'loan', id: 'reserved' };
const accept = (content) => ({ action: 'accept', content });
const resolutionIn = async (box) => (await box.view()).story.questions[0].resolution;

describe.each([{ modern: false }, { modern: true }])('with modern = $modern', ({ modern }) => {
  it.each([
    [{ option: OPTIONS[1].text }, { text: OPTIONS[1].text }],
    [
      { option: OPTIONS[0].text, words: 'Fair' },
      { text: OPTIONS[0].text, why: 'Fair' },
    ],
    [{ words: 'The librarian decides' }, { text: 'The librarian decides' }],
  ])('records the person’s reply %j under their name, once', async (content, recorded) => {
    const box = await loans();
    const forms = [];
    const { use } = await agentOn(box, { modern, person: (form) => (forms.push(form), accept(content)) });
    expect(await use('ask_person', { ...ASK, answer: 'Whatever suits me' })).toContain(recorded.text);
    expect(await resolutionIn(box)).toMatchObject({ kind: 'answered', by: 'owner', ...recorded });
    expect(forms[0].message).toContain(`${QUESTION}\n\n1. ${OPTIONS[0].text} – ${OPTIONS[0].consequence}`);
    await expect(use('ask_person', ASK)).rejects.toThrow('no longer open');
    expect(forms).toHaveLength(1);
  });

  it.each([{ action: 'decline' }, { action: 'cancel' }, accept({}), accept({ words: ' ' }), undefined])(
    'leaves it open after %j',
    async (reply) => {
      const box = await loans();
      const { use } = await agentOn(box, { modern, person: reply && (() => reply) });
      expect(await use('ask_person', ASK)).toMatch(reply ? /stays open/ : /cannot show a form/);
      expect(await resolutionIn(box)).toBeUndefined();
    },
  );

  it('keeps an answer that was given in the app while the form was out', async () => {
    const box = await loans();
    const edits = [{ type: 'resolve', item: 'reserved', kind: 'answered', text: 'From the app' }];
    const person = () =>
      box.call('story.edit', { story: 'loan', edits }).then(() => accept({ words: 'Late' }));
    const { use } = await agentOn(box, { modern, person });
    await expect(use('ask_person', ASK)).rejects.toThrow('no longer open');
    expect((await resolutionIn(box)).text).toBe('From the app');
  });

  it('asks again when the question changed while the form was out', async () => {
    const box = await loans();
    const file = 'specs/stories/loan.yaml';
    const person = ({ message }) => {
      box.write(file, box.read(file).replace('reserved the book', 'lost the book'));
      return accept({ words: message.includes('lost the book') ? 'To the new one' : 'To the old one' });
    };
    await (await agentOn(box, { modern, person })).use('ask_person', ASK);
    expect((await resolutionIn(box)).text).toBe('To the new one');
  });

  it('puts a brief to the person', async () => {
    const box = await loans();
    const { use } = await agentOn(box, { modern, person: () => accept({ option: OPTIONS[0].text }) });
    await use('raise_brief', { story: 'loan', about: 'reserved' });
    await use('ask_person', { story: 'loan', id: (await box.inbox())[0].brief.id });
    expect(await box.inbox()).toMatchObject([
      { status: 'answered', brief: { by: 'robot (agent)' }, answers: [{ option: 1, by: 'owner' }] },
    ]);
  });
});
