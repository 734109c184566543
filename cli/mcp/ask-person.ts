import { randomUUID } from 'node:crypto';
import { acceptedContent, inputRequired, type InputRequiredResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Call } from '../../shared/api/commands';
import { Failure } from '../../shared/contract/failure';
import { blocks, prefixLines } from '../../shared/markdown/print';
import { isUndecided } from '../../shared/story/question';
import { storyInput, tool, type Tool } from './tool';

/** An open question or brief, in the words that the workspace holds. The agent adds none. */
interface Asked {
  message: string;
  options: string[];
  /** Returns what the answer did, a sentence each. */
  record(text: string, why?: string): Promise<string[]>;
}

const replySchema = z.object({
  option: z.string().optional(),
  words: z.string().trim().optional(),
});

function optionLines(options: { text: string; consequence?: string; gherkin?: string }[]): string {
  return options
    .flatMap(({ text, consequence, gherkin }, at) => [
      `${at + 1}. ${text}${consequence ? ` – ${consequence}` : ''}`,
      ...(gherkin ? [prefixLines(gherkin, '   ')] : []),
    ])
    .join('\n');
}

async function findAsked(call: Call, asPerson: Call, reference: string, id: string): Promise<Asked> {
  const { story, title } = await call('story.get', { story: reference });
  const { name } = (await call('workspace.state', {})).profile;
  const heading = `Three Amigos, “${title}”. Your answer is recorded as a decision by ${name}.`;
  const question = story.questions.find((each) => each.id === id);
  if (question) {
    if (!isUndecided(question)) throw new Failure('already-answered', 'This question is no longer open.');
    return {
      message: blocks(heading, question.text, question.why, optionLines(question.options)),
      options: question.options.map(({ text }) => text),
      async record(text, why) {
        const edit = { type: 'resolve' as const, item: id, kind: 'answered' as const, text, why };
        await asPerson('story.edit', { story: story.id, edits: [edit] });
        return [];
      },
    };
  }
  const view = (await call('briefs.list', { story: story.id })).briefs.find(({ brief }) => brief.id === id);
  if (!view)
    throw new Failure(
      'not-found',
      `This story has no question or brief with the id ${id}. For anything else, raise a brief first.`,
    );
  if (view.status !== 'open') throw new Failure('already-answered', 'This brief is no longer open.');
  // Answering it would push to that branch.
  if (!view.inCheckout)
    throw new Failure('not-found', `This brief is on ${view.branch}, not in the checkout.`);
  const { question: text, options, by, to } = view.brief;
  return {
    message: blocks(heading, `${by} asks the ${to}: ${text}`, optionLines(options)),
    options: options.map((option) => option.text),
    record: async (answer, why) =>
      (await asPerson('briefs.answer', { brief: id, text: answer, why })).effects,
  };
}

/** No field has a default, so a form that is sent untouched decides nothing. */
function formFor({ message, options }: Asked, requestState: string): InputRequiredResult {
  const words = {
    type: 'string' as const,
    title: options.length > 0 ? 'Or your own answer' : 'Your answer',
    ...(options.length > 0 && { description: 'Beside a chosen option, this is recorded as your reason.' }),
  };
  const option = { type: 'string' as const, title: 'Your answer', enum: options };
  const requestedSchema = {
    type: 'object' as const,
    properties: { ...(options.length > 0 && { option }), words },
  };
  return inputRequired({
    requestState,
    inputRequests: { answer: inputRequired.elicit({ message, requestedSchema }) },
  });
}

/** `asPerson` is called only with what came back from the client's form, which the agent's model cannot write to. */
export function askPerson(asPerson: Call): Tool {
  /** What each form that is out showed, by its ticket. */
  const shown = new Map<string, string>();
  return tool({
    name: 'ask_person',
    title: 'Put a question to the user',
    description:
      'Shows the user one of a story’s open questions or briefs in a form, and records their own reply as their decision. You cannot supply the answer. If they decline, or the client has no forms, it stays open.',
    writes: true,
    input: z.object({
      story: storyInput,
      id: z.string().min(1).describe('The id of an open question or a brief'),
    }),
    async run({ story, id }, { call, canElicit, request }) {
      const asked = await findAsked(call, asPerson, story, id);
      if (!canElicit)
        return 'This client cannot show a form, so nothing was asked. Tell the user that the question waits for them in the Three Amigos app. Do not answer it for them.';
      const ticket = request.requestState<string>() ?? '';
      const isReply = shown.get(ticket) === id + asked.message;
      shown.delete(ticket);
      // A question that changed while its form was out is asked again.
      if (!isReply) {
        const next = randomUUID();
        shown.set(next, id + asked.message);
        return formFor(asked, next);
      }
      const { option, words } = acceptedContent(request.inputResponses, 'answer', replySchema) ?? {};
      const chosen = asked.options.find((text) => text === option);
      const answer = chosen ?? words;
      if (!answer) return 'The user gave no answer, so it stays open. Do not guess one.';
      const effects = await asked.record(answer, (chosen && words) || undefined);
      return [`The user answered, and it is recorded: ${answer}`, ...effects].join('\n');
    },
  });
}
