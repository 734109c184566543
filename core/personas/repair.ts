import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { statedScenario } from '../../shared/personas/quotation';
import type { Review } from '../../shared/personas/review';
import type { Tokens } from '../../shared/story/models';
import type { Story } from '../../shared/story/story';
import { quoted } from '../../shared/text/plain-text';
import { plural } from '../../shared/text/plural';
import { QuotableText } from '../../shared/text/quotable-text';
import { checkScenario } from '../checks/check-scenario';
import { asData, askModel, type AskOptions } from '../models/ask-model';
import type { Model } from '../models/client';
import { ModelFault } from '../models/faults';
import type { Session } from '../session/session';
import { readTemplate } from '../session/templates';
import { repairSchema } from './answers';
import { describeLanguage } from './compose-question';
import { tidyGherkin } from './tidy-gherkin';

const REPAIRS = 2;
const UNPARSED = 1000;

/** A place in a review that holds Gherkin. */
interface Slot {
  gherkin: string;
  /** Why the model holds that its faults are false. */
  dispute?: string;
}

export function faultsOf(
  session: Session,
  story: Story,
  gherkin: string,
): { texts: string[]; weight: number } {
  const findings = checkScenario(session.workspace, story, gherkin);
  // Text that does not parse hides its other faults, so it outweighs any number of them.
  const weights = findings.map(({ check, severity }) =>
    check === 'syntax' ? UNPARSED : severity === 'error' ? 10 : 1,
  );
  return {
    texts: findings.map(({ line, message, fix }) => `Line ${line ?? 1}: ${message} ${fix}`),
    weight: Math.min(
      UNPARSED,
      weights.reduce((sum, weight) => sum + weight, 0),
    ),
  };
}

export function isBetter(session: Session, story: Story, mended: string, written: string): boolean {
  return faultsOf(session, story, mended).weight < faultsOf(session, story, written).weight;
}

export function describeDispute(gherkin: string, dispute: string): string {
  return `It disputes the fault in ${quoted(scenarioName(gherkin))}: ${dispute.trim()}`;
}

async function mend(
  session: Session,
  story: Story,
  slots: Slot[],
  model: Model,
  options: AskOptions,
): Promise<Tokens> {
  const listed = slots.map(({ gherkin }, at) =>
    asData(
      'scenario',
      [`Number ${at + 1}`, gherkin, 'Faults:', ...faultsOf(session, story, gherkin).texts].join('\n'),
    ),
  );
  const question = {
    system: ['repair', 'gherkin']
      .map((name) => readTemplate(session, `prompts/${name}.md`).trim())
      .join('\n\n'),
    prompt: [asData('draft', story.draft), ...listed, describeLanguage(story.language)].join('\n\n'),
    schema: repairSchema,
  };
  const { value, tokens } = await askModel(model, question, { ...options, onText: undefined });
  for (const { number, gherkin, dispute } of value.scenarios) {
    const slot = slots[number - 1];
    const mended = tidyGherkin(gherkin, story.language);
    if (slot && isBetter(session, story, mended, slot.gherkin)) slot.gherkin = mended;
    // What does not parse is beyond dispute.
    if (slot && dispute.trim() && faultsOf(session, story, slot.gherkin).weight < UNPARSED)
      slot.dispute = dispute;
  }
  return tokens;
}

/**
 * Checks every piece of Gherkin in `review`, and has the model mend the faulty ones in place.
 * A repair is kept only if it is better. What stays faulty stays in the review, where its card will show the fault.
 */
export async function repairGherkin(
  session: Session,
  story: Story,
  review: Review,
  model: Model,
  options: AskOptions,
): Promise<{ tokens: Tokens[]; notes: string[] }> {
  const names = review.scenarios.map(({ gherkin }) => scenarioName(gherkin));
  const tighter = review.doingNothing.map(({ passes, tighter }) => ({ gherkin: (passes && tighter) || '' }));
  const slots: Slot[] = [...review.scenarios, ...review.split, ...tighter].filter(({ gherkin }) =>
    gherkin.trim(),
  );

  const draft = new QuotableText(story.draft);
  // The owner's own words are not the model's to mend.
  const isFaulty = ({ gherkin }: Slot): boolean =>
    faultsOf(session, story, gherkin).weight > 0 && 'doubt' in statedScenario(draft, gherkin, story.language);
  const tokens: Tokens[] = [];
  const notes: string[] = [];
  let faulty = slots.filter(isFaulty);
  try {
    for (let attempt = 1; attempt <= REPAIRS && faulty.length > 0; attempt++) {
      options.onRetry?.(
        `Sending ${plural(faulty.length, 'scenario')} back for repair (${attempt} of ${REPAIRS}).`,
      );
      tokens.push(await mend(session, story, faulty, model, options));
      faulty = faulty.filter(isFaulty);
      notes.push(
        ...faulty.flatMap(({ gherkin, dispute }) => (dispute ? describeDispute(gherkin, dispute) : [])),
      );
      faulty = faulty.filter(({ dispute }) => !dispute);
    }
  } catch (error) {
    if (!(error instanceof ModelFault)) throw error;
    notes.push(`The repair failed. ${error.happened}`);
  }
  if (faulty.length > 0) notes.push(`Repair left faults in ${plural(faulty.length, 'scenario')}.`);

  review.doingNothing.forEach((verdict, at) => {
    verdict.tighter = tighter[at]?.gherkin;
    const judged = review.scenarios[names.indexOf(verdict.scenario)];
    if (judged) verdict.scenario = scenarioName(judged.gherkin);
  });
  return { tokens, notes };
}
