import type { Step } from './agenda';

/** A step that has been on screen. */
export interface Visit extends Pick<Step, 'key' | 'kind' | 'title' | 'item' | 'proposals'> {
  table?: string;
  state: 'open' | 'skipped' | 'settled';
}

/** How far somebody has come through an agenda. */
export interface Walk {
  trail: Visit[];
  /** The key of the step on screen. There is none at the end. */
  at?: string;
}

export const NEW_WALK: Walk = { trail: [] };

function visitOf({ key, kind, title, item, proposals, blockers }: Step, state: Visit['state']): Visit {
  return { key, kind, title, item, proposals, table: blockers[0]?.table, state };
}

/** A question that was just put to somebody by brief is not asked again as that brief. */
function isParked({ blockers }: Step, trail: Visit[]): boolean {
  return blockers.some(({ about }) => about && trail.some(({ item }) => item === about));
}

/** The steps that have been neither settled nor passed over. */
export function ahead({ trail }: Walk, agenda: Step[]): Step[] {
  const states = new Map(trail.map(({ key, state }) => [key, state]));
  return agenda.filter((step) =>
    states.has(step.key) ? states.get(step.key) !== 'skipped' : !isParked(step, trail),
  );
}

function goTo({ trail }: Walk, step: Step | undefined): Walk {
  if (!step) return { trail };
  return { trail: [...trail.filter(({ key }) => key !== step.key), visitOf(step, 'open')], at: step.key };
}

/**
 * Follows a change of the story. The step on screen stays until it is settled, or the last decision is taken back.
 * One that was settled `elsewhere` stays even then, or a click that was meant for it would answer the next.
 */
export function follow(walk: Walk, agenda: Step[], elsewhere = false): Walk {
  const open = new Set(agenda.map(({ key }) => key));
  const current = walk.trail.find(({ key }) => key === walk.at);
  const isDone = current !== undefined && current.state !== 'settled' && !open.has(current.key);
  // What was settled last goes last, so that Back shows it.
  const visits = isDone ? [...walk.trail.filter((visit) => visit !== current), current] : walk.trail;
  const trail = visits.map((visit): Visit => {
    const state = !open.has(visit.key) ? 'settled' : visit.state === 'settled' ? 'open' : visit.state;
    return { ...visit, state };
  });
  // A default that the owner wants to decide has become a question, which is asked at once.
  const takenUp = agenda.find(
    ({ key, item = '' }) =>
      current?.kind === 'defaults' &&
      current.proposals.includes(item) &&
      !trail.some((visit) => visit.key === key),
  );
  if (takenUp && !elsewhere) return goTo({ trail }, takenUp);
  const latest = walk.trail.findLast(({ state }) => state === 'settled');
  if (latest && open.has(latest.key) && current?.state !== 'settled') return { trail, at: latest.key };
  return current && (!isDone || elsewhere)
    ? { trail, at: walk.at }
    : goTo({ trail }, ahead({ trail }, agenda)[0]);
}

/** Leaves the step on screen as it is. After going back, that retraces the way. */
export function skip(walk: Walk, agenda: Step[]): Walk {
  const at = walk.trail.findIndex(({ key }) => key === walk.at);
  const trail = walk.trail.map((visit, place): Visit =>
    place === at && visit.state === 'open' ? { ...visit, state: 'skipped' } : visit,
  );
  const next = walk.trail[at]?.state === 'open' ? undefined : trail[at + 1];
  return next && at >= 0 ? { trail, at: next.key } : goTo({ trail }, ahead({ trail }, agenda)[0]);
}

export function skipAll(walk: Walk, agenda: Step[]): Walk {
  const rest = ahead(walk, agenda).map((step) => visitOf(step, 'skipped'));
  const keys = new Set(rest.map(({ key }) => key));
  return { trail: [...walk.trail.filter(({ key }) => !keys.has(key)), ...rest] };
}

/** Goes through everything that is still open once more. */
export function again({ trail }: Walk, agenda: Step[]): Walk {
  const settled = trail.filter(({ state }) => state === 'settled');
  const parked = agenda.filter((step) => isParked(step, settled)).map((step) => visitOf(step, 'open'));
  return goTo({ trail: [...settled, ...parked] }, agenda[0]);
}

export function previous({ trail, at }: Walk): Visit | undefined {
  const before =
    at === undefined
      ? trail
      : trail.slice(
          0,
          trail.findIndex(({ key }) => key === at),
        );
  return before.findLast(({ state }) => state !== 'open');
}

export function progressOf(walk: Walk, agenda: Step[]): { passed: number; total: number } {
  // A parked question lives on as its brief, and counts once.
  const asked = new Set(agenda.flatMap(({ blockers }) => blockers.flatMap(({ about }) => about ?? [])));
  const settled = walk.trail.filter(({ state, item }) => state === 'settled' && !asked.has(item ?? ''));
  const total = settled.length + agenda.length;
  return { passed: total - ahead(walk, agenda).length, total };
}
