import type { Review } from '../personas/review';
import type { Persona } from '../story/personas';
import { statementListSchema } from '../story/story';
import { plural } from '../text/plural';

/** The rules see little, so their silence must not pass for a sound story. */
const NOTHING_TO_ASK: Record<Persona, string> = {
  ba: 'The built-in rules have no question to add. They notice only vague words, two rules that differ in a number or a “not”, and what the draft itself leaves open, so gaps may remain.',
  tester:
    'The built-in rules have no question to add. They notice only weak outcomes and a number that falls between two rules, so cases may be missing.',
  technician: 'The built-in rules do not look for hidden technical work. That takes a person or a model.',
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
      `${plural(unmarked, 'passage')} of the draft could be meant in several ways, and ${unmarked === 1 ? 'is' : 'are'} only proposed.`,
    ],
    [followUps > 0, `What you said leads to ${plural(followUps, 'proposal')}.`],
    [review.split.length > 0, `It asks for ${review.split.length} things, which could each be a story.`],
    [weak > 0, `A product that does nothing would pass ${plural(weak, 'scenario')}.`],
    [asked > 0, `${plural(asked, 'question')} about the story’s wording.`],
    [waiting > 0, `${waiting} more will follow once the open ones are settled.`],
    [asked + waiting === 0, NOTHING_TO_ASK[persona]],
  ];
  return remarks.flatMap(([applies, remark]) => (applies ? remark : []));
}
