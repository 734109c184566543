// Every value that the owner states is a number that is used once. The owner's own record of which numbers hold is the oracle.
import { cpSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFeature } from '../../shared/gherkin/read-feature';
import { proposalsOf } from '../../shared/story/describe-item';
import { notRejected } from '../../shared/story/item';
import { isOpen } from '../../shared/story/question';
import { temporaryFolder } from '../support/sandbox';
import { testWorkspace } from '../support/workspace';
import { CLAUSE, EXAMPLE, ownerOf } from './owner';

const RULES = [
  (n) => `If a balcony hold is ${n} minutes old, the seat is released`,
  (n) => `Ushers earn ${n} points`,
  (n) => `When a voucher expires, the shop shall refund ${n} cents`,
];
const PROSE = (n) => `A school group can book up to ${n} places.`;
const QUESTIONS = ['What happens when the show is sold out?', 'What does a late guest pay?'];
const ANSWER = (n) => `The shopper sees code ${n}`;
const ZONES = ['front', 'middle', 'rear'];

function draftOf({ rules, prose, rows }) {
  const list = rules.flatMap((n, at) => (n ? `- ${RULES[at](n)}` : [])).join('\n');
  const table = ['| Zone | Fee |', '|---|---|', ...ZONES.map((zone, at) => `| ${zone} | ${rows[at]} |`)].join(
    '\n',
  );
  return [CLAUSE, list, PROSE(prose), EXAMPLE, table].filter(Boolean).join('\n\n');
}

const numbersIn = (text) => new Set(text.match(/(?<![\w-])7\d\d(?![\w-])/g)?.map(Number));
const pick = (list, roll) => list[roll % list.length];

class Play {
  next = 710;
  /** `rows` is the draft's table, and `fees` the story's, where a number, 'open' or 'out' stands for each zone. */
  record = {
    rules: [701, 702, 0],
    prose: 703,
    rows: [704, 705, 706],
    fees: [704, 705, 706],
    answers: [0, 0],
    brief: 0,
  };
  /** The record that went with each text of the story's file, for undo. */
  records = new Map();
  checked = new Set();

  async start() {
    const box = await testWorkspace();
    const [{ id }] = (await this.bring(box)).stories;
    this.owner = ownerOf(box, id);
    await this.owner.round();
    this.questions = [await this.owner.ask(QUESTIONS[0]), await this.owner.ask(QUESTIONS[1])];
    this.remember();
  }

  bring(box, record = this.record) {
    const files = [{ name: 'seats.md', base64: Buffer.from(draftOf(record)).toString('base64') }];
    return box.call('backlog.import', { files });
  }

  get file() {
    return this.owner.read(`specs/stories/${this.owner.id}.yaml`);
  }

  remember() {
    this.records.set(this.file, structuredClone(this.record));
  }

  /** A draft's table is taken as a whole, so the owner first settles one that is stale. */
  async changedDraft(roll) {
    await this.settleStale();
    const record = structuredClone(this.record);
    const at = (roll >> 3) % 3;
    if (roll % 5 === 0) record.prose = this.next++;
    else if (roll % 5 === 1) record.rules[at] = 0;
    else if (roll % 5 === 2) record.rows[at] = record.fees[at] = this.next++;
    else record.rules[at] = this.next++;
    return record;
  }

  async editDraft(roll) {
    this.record = await this.changedDraft(roll);
    await this.owner.redraft(/^[^]*$/, draftOf(this.record));
  }

  async reimport(roll) {
    const record = await this.changedDraft(roll);
    const [{ outcome }] = (await this.bring(this.owner, record)).stories;
    if (outcome === 'updated') this.record = record;
  }

  round() {
    return this.owner.round();
  }

  async answer(roll) {
    const at = roll % 2;
    this.record.answers[at] = this.next++;
    await this.owner.answer(this.questions[at], ANSWER(this.record.answers[at]));
  }

  async reopen(roll) {
    this.record.answers[roll % 2] = 0;
    await this.owner.edit({ type: 'reopen', item: this.questions[roll % 2] });
  }

  async editCell(roll) {
    await this.settleStale();
    const at = roll % 3;
    this.record.fees[at] = (roll >> 2) % 3 === 0 ? 'open' : this.next++;
    if (this.record.fees[at] === 'open') await this.owner.cell(at, 'then', 0, '0');
    await this.owner.cell(at, 'then', 0, String(this.record.fees[at]).replace('open', ''));
  }

  async answerBrief() {
    const { owner } = this;
    const options = ['Nothing', 'Everything'].map((text) => ({ text, consequence: 'So be it.' }));
    this.brief ??= (
      await owner.call('briefs.raise', {
        story: owner.id,
        question: 'What if the card is declined?',
        options,
      })
    ).id;
    const replaces = (await owner.call('briefs.get', { brief: this.brief })).answers.map(({ id }) => id);
    this.record.brief = this.next++;
    await owner.call('briefs.answer', { brief: this.brief, text: ANSWER(this.record.brief), replaces });
  }

  writeScenarios() {
    return this.owner.call('tables.scenarios', { story: this.owner.id });
  }

  accept() {
    return this.owner.acceptAll();
  }

  /** Rejecting the draft's own rule would be a change of mind that the record does not hold. */
  async reject(roll) {
    const proposal = pick(
      proposalsOf((await this.owner.view()).story).filter(({ list }) => list === 'scenarios'),
      roll,
    );
    if (proposal) await this.owner.edit({ type: 'reject', items: [proposal.id] });
  }

  async undo() {
    do {
      const { story } = await this.owner.call('story.undo', {}).catch(() => ({}));
      if (!story) break;
    } while (!this.records.has(this.file));
    // The questions and the table are asked for by this play, and are never taken back.
    while (!this.records.has(this.file)) await this.owner.call('story.redo', {});
    this.record = structuredClone(this.records.get(this.file));
  }

  async settleStale() {
    for (let [stale] = (await this.owner.view()).stale; stale; [stale] = (await this.owner.view()).stale) {
      await this.owner.edit({ type: stale.update === null ? 'reject' : 'update', items: [stale.item] });
      this.remember();
    }
  }

  /** Settles all that blocks the story, without ever keeping what is stale. */
  async finish(roll) {
    const { owner, record } = this;
    await this.settleStale();
    for (const at of [0, 1]) if (!record.answers[at]) await this.answer(at);
    if (this.brief && !record.brief) await this.answerBrief();
    for (const at of [0, 1, 2].filter((one) => record.fees[one] === 'open')) {
      const { blockers, story } = await owner.view();
      const column = blockers.find(
        ({ kind, message }) => kind === 'unspecified' && message.includes(ZONES[at]),
      ).item;
      record.fees[at] = roll % 2 ? 'out' : this.next++;
      const settlement =
        roll % 2
          ? { kind: 'out-of-scope', reason: 'Not sold' }
          : { kind: 'answered', outcomes: [String(record.fees[at])] };
      await owner.call('tables.settle', { story: story.id, column, ...settlement });
    }
    await this.settleStale();
    const others = (await owner.view()).story.questions.filter(isOpen).map(({ id }) => id);
    expect((await owner.edit({ type: 'reject', items: others })).blockers).toEqual([]);
  }

  async approve(roll) {
    await this.finish(roll);
    await this.owner.lock();
  }

  /** Exports a copy of the workspace, so that checking is no step of the play. */
  async check() {
    const { blockers, story, unused, proposals } = await this.owner.view();
    if (blockers.length > 0 || this.checked.has(this.file)) return;
    this.checked.add(this.file);
    const root = temporaryFolder();
    cpSync(this.owner.root, root, { recursive: true });
    const { feature, handOff } = await ownerOf(await testWorkspace({ root }), story.id).lock();

    const { rules, prose, fees, answers, brief } = this.record;
    const decided = [...answers, brief, ...fees].filter((n) => Number(n) > 0);
    const drafted = [...rules, prose].filter(Boolean);
    // A rule that nobody has accepted is left out, and the approval names it.
    const named = numbersIn([...unused, ...proposals].map(({ text }) => text).join('\n'));
    for (const exported of [numbersIn(feature), numbersIn(handOff)]) {
      expect(
        [...exported].filter((n) => ![...decided, ...drafted].includes(n)),
        feature,
      ).toEqual([]);
      expect(
        [...decided, ...drafted.filter((n) => !named.has(n))].filter((n) => !exported.has(n)),
        feature,
      ).toEqual([]);
    }
    const shown = readFeature(feature).scenarios.flatMap(({ scenario: { steps } }) => {
      const [, zone, fee] =
        /zone is "(\w+)"[^]*fee is "(\d+)"/.exec(steps.map(({ text }) => text).join('\n')) ?? [];
      return zone ? `${zone} ${fee}` : [];
    });
    expect(
      shown.filter(
        (pair, at) => shown.indexOf(pair) < at || !fees.some((fee, zone) => pair === `${ZONES[zone]} ${fee}`),
      ),
    ).toEqual([]);
    expect(notRejected(story.tables)).toHaveLength(1);
  }
}

const DEEDS = {
  ...{ editDraft: 4, reimport: 2, round: 3, answer: 2, reopen: 1, editCell: 3, answerBrief: 1 },
  ...{ writeScenarios: 1, accept: 4, reject: 1, undo: 2, finish: 4, approve: 1 },
};
const deed = fc.constantFrom(...Object.entries(DEEDS).flatMap(([name, weight]) => Array(weight).fill(name)));
const plays = fc.array(fc.tuple(deed, fc.nat(1000)), { minLength: 12, maxLength: 24 });

const PLAYS = Number(process.env.AMIGOS_PLAYS ?? 20);

test(
  'whatever an owner does, a ready story exports every decision that holds and none that was replaced',
  async () => {
    let exports = 0;
    await fc.assert(
      fc.asyncProperty(fc.noBias(plays), async (steps) => {
        const play = new Play();
        await play.start();
        for (const [name, roll] of [...steps, ['finish', 0]]) {
          await play[name](roll);
          play.remember();
          await play.check();
        }
        exports += play.checked.size;
      }),
      { numRuns: PLAYS, endOnFailure: true },
    );
    expect(exports).toBeGreaterThan(40);
  },
  PLAYS * 30_000,
);
