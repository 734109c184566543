import { createDispatcher } from '../../core/api/dispatcher';
import { watchWorkspace } from '../../core/api/watch';
import { Session } from '../../core/session/session';
import { addStories } from '../../core/story/story-store';
import { memorySecrets } from '../../core/workspace/host';
import { callThrough } from '../../shared/api/transport';
import { newId } from '../../shared/story/ids';
import { newStory } from '../../shared/story/story';
import { PRODUCT, sandbox } from './sandbox';

/** A new workspace, with `call` running core in this process. `host` overrides parts of the host. */
export async function testWorkspace({ root, host, example } = {}) {
  const box = sandbox(root);
  const session = new Session(
    {
      kind: 'cli',
      folder: box.root,
      configFolder: box.config,
      productFolder: PRODUCT,
      env: {},
      secrets: memorySecrets(),
      fetch,
      ...host,
    },
    host?.kind && host.kind !== 'cli' ? watchWorkspace : undefined,
  );
  const call = callThrough(createDispatcher(session));
  await call('workspace.init', { example });
  return {
    ...box,
    session,
    call,
    workspace: session.workspace,
    async addStory(fields) {
      const story = newStory(fields);
      await addStories(session.workspace, [story]);
      return story;
    },
  };
}

/** An item that the owner wrote. */
export function item(fields) {
  return {
    id: newId(),
    state: 'accepted',
    origin: { kind: 'answered', by: 'owner', at: '2026-01-05T09:00:00.000Z' },
    ...fields,
  };
}

/** The fields of a story that is ready to approve. */
export function readyStory() {
  const claim = item({ text: 'A member can renew a loan twice' });
  const renewal = (name, times, outcome) =>
    item({
      claim: claim.id,
      gherkin: `Scenario: ${name}\n  Given a loan that was renewed ${times} times\n  When the member renews the loan\n  Then ${outcome}`,
    });
  return {
    title: 'Renew a loan',
    draft: 'As a library member, I want to renew a loan online, so that I avoid a late fee.',
    claims: [claim],
    scenarios: [
      renewal('A first renewal', 0, 'the due date moves by 14 days'),
      renewal('A third renewal', 2, 'the member sees "Renewal limit reached"'),
    ],
  };
}
