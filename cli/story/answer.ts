import { Failure } from '../../shared/contract/failure';
import { behindLead } from '../../shared/story/clause-answers';
import { CLOSING_NAMES, isOpen, type Closing, type Question } from '../../shared/story/question';
import { clausePartSchema } from '../../shared/story/story';
import { findColumn } from '../../shared/tables/settle';
import { call, type Report } from '../host/action';
import { locate } from './locate';
import { statusLine } from './status';

interface AnswerOptions {
  option?: number;
  outOfScope?: string;
  impossible?: string;
  defer?: string;
  reason?: string;
  as?: string;
}

function chosenOption(question: Question | undefined, option: number): string {
  const text = question?.options[option - 1]?.text;
  if (text !== undefined) return text;
  const count = question?.options.length;
  throw new Failure(
    'usage',
    count ? `Choose an option from 1 to ${count}.` : 'It has no options: answer in words.',
  );
}

function closingOf(words: string[], options: AnswerOptions, question?: Question): [Closing, string] {
  const ways: [Closing, string | undefined][] = [
    ['answered', words.length > 0 ? words.join(' ') : undefined],
    ['answered', options.option === undefined ? undefined : chosenOption(question, options.option)],
    ['out-of-scope', options.outOfScope],
    ['impossible', options.impossible],
    ['deferred', options.defer],
  ];
  const [given, second] = ways.filter((way): way is [Closing, string] => way[1] !== undefined);
  if (given && !second) return given;
  throw new Failure('usage', 'Give one of: an answer, --option, --out-of-scope, --impossible or --defer.');
}

export async function answer(given: string[], options: AnswerOptions): Promise<Report> {
  const { view, rest } = await locate(given, clausePartSchema.options);
  const [id = '', ...words] = rest;
  const { as, reason: why } = options;
  const story = view.story.id;
  const part = clausePartSchema.safeParse(id).data;
  // A question that asks for the part is answered along with it, or it would stay open.
  const question = view.story.questions.find((one) =>
    part ? one.topic === part && isOpen(one) : one.id === id,
  );
  if (part && words.length === 0)
    throw new Failure('usage', `Give the ${part} in words: “amigos answer ${story} ${part} TEXT”.`);
  if (!question && !part && !findColumn(view.story, id))
    throw new Failure(
      'usage',
      `${id} is neither a question nor an unspecified column. See “amigos status ${story}”.`,
    );
  const [kind, text] = closingOf(words, options, question);
  if (question)
    await call('story.edit', { story, as, edits: [{ type: 'resolve', item: question.id, kind, text, why }] });
  else if (part) {
    const edit = { type: 'clause' as const, part, text: behindLead(part, text, view.story.language) };
    await call('story.edit', { story, as, edits: [edit] });
  } else {
    const how = kind === 'answered' ? { outcomes: words, reason: why } : { reason: text };
    await call('tables.settle', { story, column: id, as, kind, ...how });
  }
  const after = await call('story.get', { story });
  return {
    json: { id, story, kind, text, status: after.status },
    text: `${CLOSING_NAMES[kind]}: ${text}\n${statusLine(after)}`,
  };
}
