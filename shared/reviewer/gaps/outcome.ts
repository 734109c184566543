import { weakOutcome, WEAKNESSES } from '../../checks/weak-oracle';
import { parseScenario, scenarioName } from '../../gherkin/parse-scenario';
import { printSketch } from '../../gherkin/sketch';
import { BUILT_IN } from '../../story/item';
import { inSentence, quoted, shortened } from '../../text/plain-text';
import { gistOf, isDismissed, textsOf } from '../subject';
import type { Gap, GapFinder } from './gap';

/** Scenarios that a product which does nothing would pass. Only the owner knows the real outcome, so none is offered. */
export const weakOutcomes: GapFinder = (subject) =>
  subject.scenarios.flatMap((sketch): Gap | [] => {
    const { about } = sketch;
    const card = subject.story.scenarios.find(({ id }) => id === about);
    const gherkin = card?.gherkin ?? printSketch(sketch, 'en');
    const weak = weakOutcome(parseScenario(gherkin, 'en').scenario?.steps ?? []);
    if (!weak) return [];
    // Asking about its own proposals would never end.
    if (card?.origin.kind === 'proposed' && (card.state === 'proposed' || card.origin.reviewer === BUILT_IN))
      return [];
    const outcomes = textsOf(sketch, 'then');
    if (isDismissed(subject, { check: 'weak-oracle', cause: outcomes.join('\n') }, about)) return [];
    const action = textsOf(sketch, 'when').at(-1);
    return {
      topic: `outcome: ${gistOf(`${action} ${outcomes[0] ?? ''}`).slice(0, 100)}`,
      about,
      text: action
        ? `When ${shortened(action, 120)}, what shows that the product did its part?`
        : `What exactly is to be seen in ${quoted(scenarioName(gherkin))}?`,
      why: `${quoted(weak.step.text)} ${WEAKNESSES[weak.weakness].reason}.`,
      options: [],
      countsAsAnswer: 'The words of a Then step, with a value, a state or a message that somebody can see.',
      settle: (answer) => (about ? { tighten: { scenario: about, outcome: inSentence(answer) } } : {}),
    };
  });
