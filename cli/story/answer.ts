import { Failure } from '../../shared/contract/failure';
import { CLOSING_NAMES, type Closing, type Question } from '../../shared/story/question';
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
  const { view, rest } = await locate(given);
  const [id = '', ...words] = rest;
  const { as, reason: why } = options;
  const story = view.story.id;
  const question = view.story.questions.find((candidate) => candidate.id === id);
  if (!question && !findColumn(view.story, id))
    throw new Failure(
      'usage',
      `${id} is neither a question nor an unspecified column. See “amigos status ${story}”.`,
    );
  const [kind, text] = closingOf(words, options, question);
  if (question)
    await call('story.edit', { story, as, edits: [{ type: 'resolve', item: id, kind, text, why }] });
  else {
    const how = kind === 'answered' ? { outcomes: words, reason: why } : { reason: text };
    await call('tables.settle', { story, column: id, as, kind, ...how });
  }
  const after = await call('story.get', { story });
  return {
    json: { id, story, kind, text, status: after.status },
    text: `${CLOSING_NAMES[kind]}: ${text}\n${statusLine(after)}`,
  };
}
