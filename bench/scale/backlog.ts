import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { createDispatcher } from '../../core/api/dispatcher';
import { Session } from '../../core/session/session';
import { printStory } from '../../core/story/story-file';
import { memorySecrets } from '../../core/workspace/host';
import { callThrough } from '../../shared/api/transport';
import type { Item } from '../../shared/story/item';
import { newStory, type Story } from '../../shared/story/story';
import type { Table } from '../../shared/story/table';

const SCENARIOS_EACH = 5;
const THINGS = ['invoice', 'order', 'parcel', 'refund', 'voucher', 'account', 'review', 'basket', 'return'];
const VERBS = ['cancel', 'approve', 'export', 'archive', 'share', 'duplicate', 'assign'];

export function item(id: string): Item {
  return { id, state: 'accepted', origin: { kind: 'answered', by: 'owner', at: '2026-01-05T09:00:00.000Z' } };
}

function table(id: string): Table {
  const rules = [
    ['< 100', 'yes', 'allowed'],
    ['>= 100', 'yes', 'reviewed'],
    ['< 50', 'no', 'refused'],
  ];
  return {
    ...item(id),
    name: 'Limits',
    hitPolicy: 'unique',
    conditions: [
      { name: 'Amount', type: 'integer' },
      { name: 'Verified', type: 'boolean' },
    ],
    outcomes: [{ name: 'Result' }],
    rules: rules.map((cells, at) => ({ id: `${id}r${at}`, when: cells.slice(0, 2), then: cells.slice(2) })),
  };
}

/** Even stories are ready to lock; odd ones have an open question, and some a table with a gap. */
export function story(number: number): Story {
  const id = `s${String(number).padStart(5, '0')}`;
  const thing = `${THINGS[number % THINGS.length]} of kind ${number}`;
  const verb = VERBS[number % VERBS.length];
  return newStory({
    id,
    title: `Story ${number}: ${verb} ${thing}`,
    created: new Date(Date.UTC(2026, 0, 1, 0, number)).toISOString(),
    draft: `As a clerk, I want to ${verb} the ${thing}, so that the customer hears from us within a day.\n\n- Only an open one\n- At most 5 a day`,
    claims: ['Only an open one', 'At most 5 a day'].map((text, at) => ({ ...item(`${id}c${at}`), text })),
    scenarios: Array.from({ length: SCENARIOS_EACH }, (_, at) => ({
      ...item(`${id}e${at}`),
      claim: `${id}c${at % 2}`,
      gherkin: `Scenario: Case ${at} of ${number}\n  Given an open ${thing}\n  And ${at} were handled today\n  When the clerk asks to ${verb} it\n  Then the log shows ${at + 1} entries`,
    })),
    questions: number % 2 ? [{ ...item(`${id}q`), text: `Who may ${verb} it?`, options: [] }] : [],
    tables: number % 10 === 1 ? [table(`${id}t`)] : [],
  });
}

/** Makes a workspace of so many stories, with half of them approved and exported. */
export async function makeBacklog(folder: string, size: number): Promise<void> {
  mkdirSync(path.join(folder, 'specs', 'stories'), { recursive: true });
  const host = { folder, configFolder: `${folder}-config`, productFolder: process.cwd(), env: {}, fetch };
  const call = callThrough(createDispatcher(new Session({ kind: 'cli', secrets: memorySecrets(), ...host })));
  await call('workspace.init', {});
  const stories = Array.from({ length: size }, (_, number) => story(number));
  for (const each of stories)
    writeFileSync(path.join(folder, 'specs', 'stories', `${each.id}.yaml`), printStory(each));
  for (const { id, questions } of stories)
    if (questions.length === 0) await call('lock.approve', { story: id, as: 'owner' });
  if (size > 0) await call('lock.export', {});
}
