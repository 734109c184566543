import type { Persona } from '../../story/item';
import type { Subject } from '../subject';
import * as cases from './case';
import * as clause from './clause';
import * as data from './data';
import type { Gap, GapFinder } from './gap';
import * as outcome from './outcome';
import * as path from './path';
import * as service from './service';
import * as value from './value';
import * as wording from './wording';

/** The most consequential first. */
const FINDERS: Record<Persona, GapFinder[]> = {
  ba: [
    clause.capability,
    clause.actor,
    clause.benefit,
    wording.contradictions,
    wording.openPoints,
    wording.umbrellaVerb,
    wording.hiddenActor,
    wording.vagueness,
    wording.channel,
    wording.permission,
  ],
  tester: [
    outcome.firstExample,
    outcome.rivalOutcomes,
    outcome.weakOutcomes,
    cases.bands,
    value.boundaries,
    path.race,
    path.editedMeanwhile,
    path.badRows,
    cases.stacking,
    cases.otherKinds,
    value.limits,
    cases.deadline,
    cases.otherState,
    path.otherwise,
    value.expiry,
    path.tooLate,
    cases.wayBack,
    cases.undecidedApproval,
    cases.ceiling,
    path.wrongEntry,
    value.rounding,
    value.kindOfDays,
    path.duplicates,
    path.nothingToShow,
    value.ties,
  ],
  technician: [
    service.outage,
    service.twice,
    service.retries,
    data.existingData,
    data.deletion,
    data.underWay,
    data.paidTime,
    data.guessing,
    data.linkLife,
    data.sensitiveData,
    service.bothSides,
    service.timeZone,
    service.unattended,
    service.uploads,
    service.volume,
    service.undelivered,
  ],
};

/** These go by a story's shape, not by English words. */
const IN_ANY_LANGUAGE = [
  clause.capability,
  clause.actor,
  clause.benefit,
  wording.openPoints,
  outcome.firstExample,
  outcome.rivalOutcomes,
];

export function gapsFor(subject: Subject, persona: Persona): Gap[] {
  return FINDERS[persona]
    .filter((find) => subject.reading.english || IN_ANY_LANGUAGE.includes(find))
    .flatMap((find) => find(subject) ?? []);
}
