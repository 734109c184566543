import type { Review } from '../personas/review';
import type { Persona } from '../story/item';
import { statementListSchema } from '../story/story';
import { plural } from '../text/plural';

const LENS: Record<Persona, { open: string; sound: string }> = {
  ba: {
    open: 'about who it is for, why, and what it covers',
    sound: 'The rules found no gap in who, what and why.',
  },
  tester: {
    open: 'about outcomes, edges and failure paths',
    sound: 'The rules found no gap in the examples.',
  },
  technician: {
    open: 'about work that the story implies',
    sound: 'The rules found no hidden technical work.',
  },
};

/** What a persona says about its review. */
export function remarksOn(persona: Persona, review: Review, waiting: number): string[] {
  const lists = {
    rule: review.claims,
    example: review.scenarios,
    table: review.tables,
    exclusion: review.outOfScope,
    invariant: review.invariants,
    'set-up note': review.setupNotes,
  };
  const stated = Object.entries(lists).flatMap(([noun, items]) => {
    const { length } = items.filter(({ read }) => read?.marked);
    return length > 0 ? plural(length, noun) : [];
  });
  const items = [
    ...review.clause,
    ...review.scenarios,
    ...statementListSchema.options.flatMap((list) => review[list]),
  ];
  const unmarked = Object.values(lists).flatMap((some) =>
    some.filter(({ read }) => read && !read.marked),
  ).length;
  const followUps = items.filter(({ why }) => why?.startsWith('From ')).length;
  const weak = review.doingNothing.filter(({ passes }) => passes).length;
  const { length: asked } = review.questions;
  const remarks: [boolean, string][] = [
    [stated.length > 0, `The draft states ${new Intl.ListFormat('en-GB').format(stated)}.`],
    [
      unmarked > 0,
      `${plural(unmarked, 'passage')} of it could be meant in several ways, and ${unmarked === 1 ? 'is' : 'are'} only proposed.`,
    ],
    [followUps > 0, `What you said leads to ${plural(followUps, 'proposal')}.`],
    [review.split.length > 0, `It asks for ${review.split.length} things, which could each be a story.`],
    [weak > 0, `A product that does nothing would pass ${plural(weak, 'scenario')}.`],
    [asked > 0, `${plural(asked, 'question')} ${LENS[persona].open}.`],
    [waiting > 0, `${waiting} more will follow once the open ones are settled.`],
    [asked + waiting + weak + followUps + review.split.length === 0, LENS[persona].sound],
  ];
  return remarks.flatMap(([applies, remark]) => (applies ? remark : []));
}
