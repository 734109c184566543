import { readdirSync } from 'node:fs';
import path from 'node:path';
import { readyStory, testWorkspace } from './workspace';

/** A workspace whose one story is approved and exported. `file` is its feature file, `approval` its record. */
export async function lockedWorkspace({ gate, ...options } = {}) {
  const box = await testWorkspace(options);
  if (gate) await box.call('lock.saveSettings', { gate });
  const story = await box.addStory(readyStory());
  await box.call('lock.approve', { story: story.id, as: 'owner' });
  const { files } = await box.call('lock.export', {});
  const records = `specs/locks/${story.id}`;
  const approval = readdirSync(path.join(box.root, records)).find((name) => name.includes('approval'));
  return {
    ...box,
    story,
    file: files[0],
    approval: `${records}/${approval}`,
    /** Changes the feature file as a developer would, outside the product. */
    bend: (from = '14 days', to = '21 days') => box.write(files[0], box.read(files[0]).replace(from, to)),
  };
}
