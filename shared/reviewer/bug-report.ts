import type { Reading } from '../draft/read-draft';
import { stepsFrom, type Sketch } from '../gherkin/sketch';
import { namesExpected, sectionNamed } from '../import/sections';
import { inSentence } from '../text/plain-text';
import { startsWithVerb, wordsOf } from '../text/words';

function asAction(step: string): string {
  return startsWithVerb(wordsOf(step)) ? `I ${inSentence(step)}` : inSentence(step);
}

/** The scenario that fails until a bug is mended: its steps to reproduce, and its expected result. */
export function scenarioFromBug({ places }: Reading): Sketch | undefined {
  const [actions, outcomes]: [string[], string[]] = [[], []];
  let isExpected = false;
  for (const [passage, { section, text }] of places) {
    if (sectionNamed(passage.text) || passage.kind === 'heading') isExpected = namesExpected(passage.text);
    if (!text || passage.kind === 'code' || passage.kind === 'row') continue;
    if (section === 'steps') actions.push(asAction(text));
    else if (section === 'criteria' && isExpected) outcomes.push(inSentence(text));
  }
  if (actions.length === 0 || outcomes.length === 0) return undefined;
  return { steps: stepsFrom({ given: actions.slice(0, -1), when: actions.slice(-1), then: outcomes }) };
}
