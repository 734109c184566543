import { z } from 'zod';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { emptyReview, type Review } from '../../shared/personas/review';
import type { Scenario, Story } from '../../shared/story/story';
import { quoted } from '../../shared/text/plain-text';
import { asData } from '../models/ask-model';
import type { Session } from '../session/session';
import { repairFields } from './answers';
import { describeLanguage } from './compose-question';
import { describeDispute, faultsOf, isBetter } from './repair';
import { tidyGherkin } from './tidy-gherkin';

export const repairsSchema = z.object({ repairs: z.array(z.object({ id: z.string(), ...repairFields })) });

/** A model's own proposal, which no person has touched. The owner's words are not the model's to mend. */
function isMendable({ state, follows, basis = [] }: Scenario): boolean {
  return (
    state === 'proposed' && follows === true && !basis.some(({ on, partly }) => on === 'draft' && !partly)
  );
}

/** A second message to the same chat, about the faults in these items. Null if there are none. */
export function composeFollowUp(session: Session, story: Story, items: string[]): string | null {
  const listed = story.scenarios
    .filter((scenario) => items.includes(scenario.id) && isMendable(scenario))
    .flatMap(({ id, gherkin }) => {
      const { texts } = faultsOf(session, story, gherkin);
      return texts.length > 0
        ? asData('scenario', [`Id ${id}`, gherkin, 'Faults:', ...texts].join('\n'))
        : [];
    });
  if (listed.length === 0) return null;
  return [
    'A parser and a linter found faults in these scenarios of yours. Mend the faults and change nothing else. Invent no rule, limit or message. If a fault is false, say why in `dispute` and leave `gherkin` empty.',
    ...listed,
    describeLanguage(story.language),
    'Answer with one JSON object in a code block, with an entry for each scenario:',
    `{"story": "${story.id}", "repairs": [{"id": string, "gherkin": string, "dispute": string}]}\n`,
  ].join('\n\n');
}

/** The repairs that are better than what they mend, as rewordings, and a note on each of the others. */
export function reviewOfRepairs(
  session: Session,
  story: Story,
  { repairs }: z.infer<typeof repairsSchema>,
): { review: Review; notes: string[] } {
  const review = emptyReview();
  const notes: string[] = [];
  for (const { id, gherkin, dispute } of repairs) {
    const scenario = story.scenarios.find((candidate) => candidate.id === id);
    const mended = tidyGherkin(gherkin, story.language);
    if (!scenario || !isMendable(scenario))
      notes.push(`Left out its repair of ${quoted(id)}, which is no untouched proposal.`);
    else if (isBetter(session, story, mended, scenario.gherkin)) {
      const { origin, doingNothing } = scenario;
      const why = origin.kind === 'proposed' ? origin.why : undefined;
      review.scenarios.push({ gherkin: mended, revises: id, why });
      if (doingNothing?.passes === false)
        review.doingNothing.push({ ...doingNothing, scenario: scenarioName(mended) });
    } else if (dispute.trim()) notes.push(describeDispute(scenario.gherkin, dispute));
    else notes.push(`Left out its repair of ${quoted(id)}, which is no better.`);
  }
  return { review, notes };
}
