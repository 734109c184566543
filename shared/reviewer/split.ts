import { wantsIn } from '../checks/wants';
import { nameOf, printSketch } from '../gherkin/sketch';
import type { Review } from '../personas/review';
import { capitalised } from '../text/plain-text';
import { stemsOf } from '../text/words';
import { isDismissed, textsOf, type Subject } from './subject';

const MOST_PARTS = 5;

/** A story for each thing that the want asks for. A part gets the draft's scenario about it; none is made up. */
export function splitOf(subject: Subject): Review['split'] {
  const { clause, reading, story } = subject;
  const { actor, capability, benefit } = clause;
  if (!reading.english || !actor || !capability || story.splits.length > 0) return [];
  const wants = wantsIn(capability);
  if (
    wants.length < 2 ||
    wants.length > MOST_PARTS ||
    isDismissed(subject, { check: 'not-atomic', cause: capability })
  )
    return [];
  return wants.map((want) => {
    const [verb = ''] = stemsOf(want);
    const sketch = reading.scenarios.find((scenario) =>
      stemsOf(textsOf(scenario, 'when').join(' ')).has(verb),
    );
    return {
      title: capitalised(want),
      actor,
      capability: /^to |able to |ability to /i.test(capability) ? `to ${want}` : want,
      benefit: benefit ?? '',
      gherkin: sketch ? printSketch({ ...sketch, name: nameOf(sketch, new Set()) }, 'en') : '',
    };
  });
}
