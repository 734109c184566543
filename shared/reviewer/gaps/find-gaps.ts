import type { Persona } from '../../story/personas';
import type { Subject } from '../subject';
import { boundaries } from './boundary';
import type { Gap, GapFinder } from './gap';
import { weakOutcomes } from './outcome';
import { contradictions, openPoints, vagueness } from './wording';

/** The most consequential first. A rule belongs here only if it quotes its cause and is nearly always apt. */
const FINDERS: Record<Persona, GapFinder[]> = {
  ba: [contradictions, openPoints, vagueness],
  tester: [weakOutcomes, boundaries],
  technician: [],
};

export function gapsFor(subject: Subject, persona: Persona): Gap[] {
  // Open points go by a draft's shape; the others by English words.
  return FINDERS[persona]
    .filter((find) => subject.reading.english || find === openPoints)
    .flatMap((find) => find(subject));
}
