import { findItem } from '../story/item';
import type { Persona } from '../story/personas';
import { itemsOf, type Story } from '../story/story';

const REQUESTS = {
  why: (id: string): string => `Why do you bring up item ${id}?`,
  options: (id: string): string => `What other options are there for item ${id}?`,
};

/** What to give `personas.refine` or `personas.ask`, to put a stock question about a card to whoever made it. */
export function askAbout(
  story: Story,
  id: string,
  what: keyof typeof REQUESTS,
): { seats: Persona[]; reply: string; about: string } {
  const item = findItem(itemsOf(story), id);
  const usual = 'gherkin' in item || 'rules' in item ? 'tester' : 'ba';
  const persona = item.origin.kind === 'proposed' ? item.origin.persona : usual;
  return { seats: [persona], reply: REQUESTS[what](id), about: id };
}
