import { proposalsOf } from '../../shared/story/describe-item';
import { isOpen } from '../../shared/story/question';
import { testWorkspace } from '../support/workspace';

export const CLAUSE = 'As a shopper, I want to hold a seat, so that nobody takes it while I pay.';
export const EXAMPLE = 'Given a free seat, when I hold it, then the seat is marked as held.';
export const draftOf = (...blocks) => [CLAUSE, ...blocks].join('\n\n');

/** What an owner does with one story, in a few words each. */
export function ownerOf(box, story) {
  const view = () => box.call('story.get', { story });
  const edit = (...edits) => box.call('story.edit', { story, edits });
  const owner = {
    ...box,
    id: story,
    view,
    edit,
    async round(offline = true) {
      await box.call('personas.refine', { story, offline });
      return view();
    },
    async redraft(from, to) {
      const { draft } = (await view()).story;
      return edit({ type: 'draft', base: draft, text: draft.replace(from, to) });
    },
    answer: (item, text, kind = 'answered') => edit({ type: 'resolve', item, kind, text }),
    async ask(text) {
      return (await edit({ type: 'add-question', text })).story.questions.at(-1).id;
    },
    async acceptAll() {
      return edit({ type: 'accept', items: proposalsOf((await view()).story).map(({ id }) => id) });
    },
    async dropQuestions() {
      return edit({
        type: 'reject',
        items: (await view()).story.questions.filter(isOpen).map(({ id }) => id),
      });
    },
    async cell(rule, side, at, text) {
      const table = (await view()).story.tables[0];
      const edits = [{ type: 'cell', rule: table.rules[rule].id, side, at, text }];
      return box.call('tables.edit', { story, table: table.id, edits });
    },
    /** Approves and exports, and reads the files back. */
    async lock(input) {
      await box.call('lock.approve', { story, reason: 'Changed my mind', ...input });
      const [file] = (await box.call('lock.export', { stories: [story] })).files;
      // The quoted draft may hold words that a later decision replaced, and must not stand in for what was approved.
      const handOff = box
        .read(`specs/hand-off/${story}.md`)
        .replace(/It is not approved text.*\n\n(>.*\n)+/, '');
      return { file, feature: box.read(file), handOff };
    },
  };
  return owner;
}

export async function drafted(draft, fields, options) {
  const box = await testWorkspace(options);
  return ownerOf(box, (await box.addStory({ id: 'hold', draft, ...fields })).id);
}

/** A story after one round, with the built-in questions set aside. */
export async function refined(draft, fields) {
  const owner = await drafted(draft, fields);
  await owner.round();
  await owner.dropQuestions();
  return owner;
}
