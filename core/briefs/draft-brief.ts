import { z } from 'zod';
import type { BriefRequest, Drafted } from '../../shared/briefs/request';
import { knownAbout } from '../../shared/briefs/subject';
import { Failure } from '../../shared/contract/failure';
import { parseScenario } from '../../shared/gherkin/parse-scenario';
import { accepted } from '../../shared/story/item';
import { asData, askModel } from '../models/ask-model';
import { configuredModel } from '../models/settings';
import type { Session } from '../session/session';
import { readTemplate } from '../session/templates';
import { findStory } from '../story/story-store';
import { askedOptions } from './compose-brief';

const SAMPLE_SCENARIOS = 3;

const draftSchema = z.object({
  context: z.string(),
  ambiguity: z.string(),
  blocks: z.string(),
  question: z.string(),
  options: z.array(z.object({ text: z.string(), consequence: z.string(), scenario: z.string() })),
  recommendation: z.string(),
  outOfScope: z.string(),
});

/** A model writes what the asker left out. The asker's own words stay, and the quotations are left to code. */
export async function draftBrief(
  session: Session,
  request: BriefRequest,
  signal: AbortSignal,
): Promise<Drafted> {
  const story = findStory(session.workspace, request.story);
  const known = knownAbout(story, request.about);
  const model = await configuredModel(session);
  if (!model)
    throw new Failure(
      'no-model',
      'Drafting needs a model. Choose one in Settings, or set ANTHROPIC_API_KEY.',
    );
  const given = askedOptions(request, known);
  const question = request.question || known.question;
  if (!question && !known.about && !request.context)
    throw new Failure('invalid-input', 'Say roughly what you want to ask first.');

  const { context, ambiguity, blocks, recommendation, outOfScope } = request;
  const settled = [...accepted(story.claims), ...accepted(story.invariants)].map(({ text }) => text);
  const excluded = accepted(story.outOfScope).map(({ text }) => `Out of scope: ${text}`);
  const samples = accepted(story.scenarios)
    .slice(0, SAMPLE_SCENARIOS)
    .map(({ gherkin }) => gherkin);
  const soFar = { question, options: given, context, ambiguity, blocks, recommendation, outOfScope };
  const prompt = [
    asData('story', [story.draft, ...settled, ...excluded, ...known.sources, ...samples].join('\n\n')),
    asData('asker', JSON.stringify(soFar, null, 2)),
  ].join('\n\n');
  const system = readTemplate(session, 'prompts/brief.md');
  const { value } = await askModel(model, { system, prompt, schema: draftSchema }, { signal });

  // A column gets its scenario from its table, and only a person proposes new wording for an existing one.
  const wantsScenarios = known.about?.kind !== 'column' && known.about?.kind !== 'scenario';
  const written = value.options
    .filter(({ text }) => text.trim())
    .map(({ scenario, ...option }) => {
      const isUsable = wantsScenarios && parseScenario(scenario, story.language).scenario?.steps.length;
      return { ...option, gherkin: isUsable ? scenario : undefined };
    });
  const kept = given.map((option) => {
    const same = written.find(({ text }) => text.trim() === option.text);
    return {
      ...option,
      consequence: option.consequence || same?.consequence,
      gherkin: option.gherkin ?? same?.gherkin,
    };
  });
  const added = written.filter(({ text }) => !given.some((option) => option.text === text.trim()));
  return {
    question: question || value.question,
    options: kept.length > 1 ? kept : [...kept, ...added],
    context: context || value.context,
    ambiguity: ambiguity || value.ambiguity,
    blocks: blocks || value.blocks,
    recommendation: recommendation || value.recommendation,
    outOfScope: outOfScope || value.outOfScope,
    draftedBy: model.model,
  };
}
