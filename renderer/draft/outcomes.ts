import type { Outcome, PassageUse } from '../../shared/basis/passage-uses';
import { ITEM_KINDS, type ItemList } from '../../shared/story/item-kinds';
import type { Tone } from '../ui/badge';

interface OutcomeLook {
  /** Stands after the passage. */
  tag: string;
  tone: Tone;
  meaning: string;
}

const LOOKS: Record<Exclude<Outcome, 'used' | 'proposed'>, OutcomeLook> = {
  contradicted: { tag: 'Contradicted', tone: 'red', meaning: 'A question sets other words against it.' },
  stale: { tag: 'Changed', tone: 'orange', meaning: 'A card rests on its earlier words.' },
  unused: { tag: 'Unused', tone: 'orange', meaning: 'No card rests on it, so it is not exported.' },
  questioned: { tag: 'Question', tone: 'red', meaning: 'A question about it is not decided yet.' },
  rejected: { tag: 'Rejected', tone: 'neutral', meaning: 'What was made of it was rejected or removed.' },
};

const SHORT_NOUNS: Partial<Record<ItemList, string>> = {
  questions: 'Question',
  tables: 'Table',
  outOfScope: 'Out of scope',
  context: 'Note',
};

export function toneOf(list: ItemList): Tone {
  const tones: Partial<Record<ItemList, Tone>> = {
    clause: 'yellow',
    claims: 'blue',
    scenarios: 'green',
    questions: 'red',
  };
  return tones[list] ?? 'neutral';
}

export function lookOf({ outcome, as = 'claims' }: PassageUse): OutcomeLook {
  if (outcome !== 'used' && outcome !== 'proposed') return LOOKS[outcome];
  const noun = SHORT_NOUNS[as] ?? ITEM_KINDS[as].noun;
  if (outcome === 'proposed')
    return { tag: `Proposed ${noun.toLowerCase()}`, tone: toneOf(as), meaning: 'It waits to be accepted.' };
  if (as === 'questions') return { tag: 'Settled', tone: 'neutral', meaning: 'Its question is closed.' };
  return { tag: noun, tone: toneOf(as), meaning: ITEM_KINDS[as].meaning };
}
