import { earsSentences } from '../import/ears';
import { asksForNothing } from '../import/sections';
import { earsSteps } from './ears-steps';
import type { Passage } from './passages';
import type { Place } from './places';
import type { StatedScenario } from './read-scenarios';
import type { StatedText } from './read-statements';

/** Its form marks a requirement, unless it is listed under other words, or in a section that asks for nothing. */
export function standsForItself({ kind }: Passage, place: Place | undefined): boolean {
  const { section = 'story', under = [] } = place ?? {};
  const introduces = (outer: Passage): boolean => outer.kind !== 'item' || outer.text.endsWith(':');
  if (section === 'outOfScope' || section === 'questions' || section === 'work') return false;
  return kind !== 'item' || !under.some(introduces);
}

/** The statements and scenarios, with each EARS sentence among them. One with a condition is a scenario and a claim at once. */
export function withEars(
  draft: string,
  statements: StatedText[],
  scenarios: StatedScenario[],
  places: Map<Passage, Place>,
): { statements: StatedText[]; scenarios: StatedScenario[] } {
  const owners = new Map(statements.flatMap((one) => one.passages.map((passage) => [passage, one] as const)));
  const examples = new Set(scenarios.flatMap((one) => (one.steps[0]?.phase === 'given' ? one.passages : [])));
  const shown = new Set(scenarios.flatMap((one) => [...one.passages, one.under]));
  const spelledOut: StatedScenario[] = [];
  const all = [...places.keys()];
  const added: StatedText[] = [];
  let [from, at] = [0, 0];
  for (const { text, quote } of earsSentences(draft)) {
    const start = draft.indexOf(quote, from);
    if (start < 0) continue;
    from = start + quote.length;
    while ((all[at]?.end ?? Infinity) <= start) at++;
    let end = at;
    while ((all[end]?.start ?? Infinity) < from) end++;
    const passages = all.slice(at, end);
    const [first] = passages;
    if (!first || passages.some((passage) => examples.has(passage))) continue;
    const place = places.get(first);
    const owner = passages.map((passage) => owners.get(passage)).find(Boolean);
    // A step of a scenario that has a name is no rule beside the requirement that it shows.
    if (asksForNothing(place?.section) || (!owner && place?.section === 'requirement')) continue;
    const marked = standsForItself(first, place);
    const isRule = !owner || owner.kind === 'claims' || owner.kind === 'invariants';
    const isShown = [...passages, ...(owner?.passages ?? [])].some((passage) => shown.has(passage));
    // Keywords in capitals are steps by the writer's intent. Steps made of ordinary prose are only proposed.
    const isSpelledOut = /\bSHALL\b|^[A-Z]{2,} /.test(text) && !text.endsWith(':');
    const steps = isRule && !isShown && isSpelledOut ? earsSteps(text) : [];
    if (steps.some(({ phase }) => phase !== 'then')) spelledOut.push({ steps, passages });
    if (!owner) added.push({ kind: 'claims', text, passages, marked });
    else if (isRule) owner.marked = marked;
  }
  return { statements: [...statements, ...added], scenarios: [...scenarios, ...spelledOut] };
}
