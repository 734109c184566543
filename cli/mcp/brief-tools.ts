import { z } from 'zod';
import { currentAnswers, describeAnswer } from '../../shared/briefs/answer';
import { addresseeSchema } from '../../shared/briefs/brief';
import { describeStatus, type BriefView } from '../../shared/briefs/view';
import { describeFailure, describePlace } from '../../shared/contract/failure';
import { blocks, oneLine, prefixLines } from '../../shared/markdown/print';
import { listed, storyInput, tool } from './tool';

const SHOWN_PASSAGES = 3;
const words = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(description);

const raiseBrief = tool({
  name: 'raise_brief',
  title: 'Raise a brief',
  description:
    'Asks the product owner one bounded question, in a file that reaches their inbox. Use it when a case is not covered or a scenario looks wrong, in place of guessing or editing. Give a question with two or more options, or a new scenario, or new wording for one. It changes no requirement.',
  writes: true,
  input: z.object({
    story: storyInput,
    question: words('One question that choosing an option answers'),
    options: z
      .array(z.object({ text: z.string().min(1), consequence: words('What follows from it') }))
      .default([]),
    about: words('The id of the scenario, open question or unspecified column that it is about'),
    scenario: words(
      'A new scenario in Gherkin. The first option adds it; question and options may be left out',
    ),
    change: words('New Gherkin for the whole scenario in “about”. The first option adopts it'),
    context: words('What you were doing, and what you found'),
    recommendation: words('The option that you would choose, and why'),
    blocking: z.boolean().default(true).describe('False if you can go on without the answer'),
    to: addresseeSchema.default('owner'),
  }),
  async run(request, { call }) {
    const { id, file, flags, triage } = await call('briefs.raise', request);
    const passages = triage.passages
      .slice(0, SHOWN_PASSAGES)
      .map((each) => `${describePlace(each)}: ${oneLine(each.text)}`);
    return blocks(
      `Raised brief ${id}: ${file}. Commit that file with your work, so that it reaches the inbox. Leave the scenarios as they are; get_briefs shows the answer.`,
      listed(
        'Flagged',
        flags.map(({ message }) => message),
      ),
      listed('Possibly relevant', passages),
    );
  },
});

function briefLines(view: BriefView): string {
  const { brief, answers, branch } = view;
  const given = currentAnswers(answers).map(
    (answer) =>
      `  ${answer.by}: ${oneLine(describeAnswer(answer))}${answer.why ? ` (${oneLine(answer.why)})` : ''}`,
  );
  const facts = [
    describeStatus(view),
    `story ${brief.story}`,
    branch && `on ${branch}, not in this checkout`,
  ];
  return [`${brief.id}: ${brief.question} (${facts.filter(Boolean).join(', ')})`, ...given].join('\n');
}

const getBriefs = tool({
  name: 'get_briefs',
  title: 'See briefs and their answers',
  description:
    'Shows one brief with its options and answer, or lists briefs with their answers. It sees the checkout and fetched branches: run git fetch first for an answer given elsewhere.',
  input: z.object({ brief: words('A brief’s id'), story: storyInput.optional() }),
  async run({ brief: id, story }, { call }) {
    if (!id) {
      const { briefs, unreadable } = await call('briefs.list', { story });
      return blocks(
        listed('Briefs', briefs.map(briefLines), 'Name a story.') || 'No briefs.',
        listed('Could not be read', unreadable.map(describeFailure)),
      );
    }
    const view = await call('briefs.get', { brief: id });
    const options = view.brief.options.map(({ number, text, gherkin }) =>
      [`${number}. ${text}`, ...(gherkin ? [prefixLines(gherkin, '  ')] : [])].join('\n'),
    );
    const isHere = view.inCheckout && view.status === 'answered';
    const { lock } = isHere ? await call('story.get', { story: view.brief.story }) : {};
    return blocks(
      briefLines(view),
      listed('Options', options),
      lock?.amending &&
        'The story has an amendment that waits for approval. The locked scenarios stand until a person approves it.',
    );
  },
});

export const briefTools = [raiseBrief, getBriefs];
