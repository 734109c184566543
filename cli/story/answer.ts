import { Failure } from '../../shared/contract/failure';
import { behindLead } from '../../shared/story/clause-answers';
import { CLOSING_NAMES, isOpen, type Closing } from '../../shared/story/question';
import { clausePartSchema } from '../../shared/story/story';
import { findTableQuestion, isInTables } from '../../shared/tables/column-questions';
import { call, type Report } from '../host/action';
import { readDepends, winnerOf } from './answer-table';
import { locate } from './locate';
import { statusLine } from './status';

interface AnswerOptions {
  option?: number;
  outOfScope?: string;
  impossible?: string;
  defer?: string;
  everythingElse?: boolean;
  dependsOn?: string;
  reason?: string;
  as?: string;
}

function chosenOption(choices: string[], option: number): string {
  const text = choices[option - 1];
  if (text !== undefined) return text;
  const count = choices.length;
  throw new Failure(
    'usage',
    count ? `Choose an option from 1 to ${count}.` : 'It has no options: answer in words.',
  );
}

function closingOf(words: string[], options: AnswerOptions, choices: string[]): [Closing, string] {
  const { dependsOn } = options;
  const said =
    dependsOn === undefined ? words.join(' ') : [`It depends on ${dependsOn}`, ...words].join('; ');
  const ways: [Closing, string | undefined][] = [
    ['answered', words.length > 0 || dependsOn !== undefined ? said : undefined],
    ['answered', options.option === undefined ? undefined : chosenOption(choices, options.option)],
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
  if (!question && !part && !isInTables(view.story, id))
    throw new Failure(
      'usage',
      `${id} is neither a question nor an unspecified column. See “amigos status ${story}”.`,
    );
  const { everythingElse, dependsOn } = options;
  if ((question ?? part) && (everythingElse ?? dependsOn !== undefined))
    throw new Failure(
      'usage',
      '--everything-else and --depends-on answer what a table asks. Answer this in words.',
    );
  const asked = findTableQuestion(view.story, id)?.question;
  const sides = asked?.kind === 'conflict' ? asked.sides.map(({ outcome }) => outcome) : [];
  const [kind, text] = closingOf(words, options, question?.options.map((option) => option.text) ?? sides);
  if (question)
    await call('story.edit', { story, as, edits: [{ type: 'resolve', item: question.id, kind, text, why }] });
  else if (part) {
    const edit = { type: 'clause' as const, part, text: behindLead(part, text, view.story.language) };
    await call('story.edit', { story, as, edits: [edit] });
  } else {
    const how = kind === 'answered' ? { outcomes: words, reason: why } : { reason: text };
    const depends = dependsOn === undefined ? undefined : readDepends(dependsOn, words);
    const winner = winnerOf(asked, options.option);
    await call('tables.settle', { story, column: id, as, kind, ...how, winner, everythingElse, depends });
  }
  const after = await call('story.get', { story });
  return {
    json: { id, story, kind, text, status: after.status },
    text: `${CLOSING_NAMES[kind]}: ${text}\n${statusLine(after)}`,
  };
}
