import { earsSentences } from '../import/ears';
import type { Passage } from './passages';
import type { Place } from './places';
import type { StatedScenario } from './read-scenarios';
import type { StatedText } from './read-statements';

/** Its form marks a requirement, unless it is listed under other words, or in a section that asks for nothing. */
export function standsForItself({ kind }: Passage, place: Place | undefined): boolean {
  const { section = 'story', under = [] } = place ?? {};
  const introduces = (outer: Passage): boolean => outer.kind !== 'item' || outer.text.endsWith(':');
  return section !== 'outOfScope' && section !== 'questions' && (kind !== 'item' || !under.some(introduces));
}

/** The statements, with each EARS sentence among them. "WHEN … THEN the system SHALL …" is a scenario and a claim at once. */
export function withEars(
  draft: string,
  statements: StatedText[],
  scenarios: StatedScenario[],
  places: Map<Passage, Place>,
): StatedText[] {
  const owners = new Map(statements.flatMap((one) => one.passages.map((passage) => [passage, one] as const)));
  const examples = new Set(scenarios.flatMap((one) => (one.steps[0]?.phase === 'given' ? one.passages : [])));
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
    const marked = standsForItself(first, places.get(first));
    const owner = passages.map((passage) => owners.get(passage)).find(Boolean);
    if (!owner) added.push({ kind: 'claims', text, passages, marked });
    else if (owner.kind === 'claims' || owner.kind === 'invariants') owner.marked = marked;
  }
  return [...statements, ...added];
}
