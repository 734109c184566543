import type { Round } from '../../shared/api/personas';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { describeAdded, nounOf } from '../../shared/personas/describe-turn';
import { missingClauseParts } from '../../shared/status/open-points';
import { listItems } from '../../shared/story/describe-item';
import { findItem, reviewerName, notRejected, type Item, type Origin } from '../../shared/story/item';
import { describeTokens, sumTokens } from '../../shared/story/models';
import { SEATS } from '../../shared/story/personas';
import {
  isOpen,
  isSuggested,
  isWaiting,
  ranked,
  recommendedOption,
  type Question,
} from '../../shared/story/question';
import { type Story, type StoryItem } from '../../shared/story/story';
import { seatOf, type Turn } from '../../shared/story/turn';
import { tableBlockers } from '../../shared/tables/table-blockers';
import { plural } from '../../shared/text/plural';
import { call } from '../host/action';
import { itemDetails } from '../story/item-details';

/** `origin` is the kind alone; `source` has the quotation, or who proposed it. */
function flat<T extends Item>(
  items: T[],
): (Omit<T, 'origin'> & { origin: Origin['kind']; source: Origin })[] {
  return notRejected(items).map((item) => ({ ...item, origin: item.origin.kind, source: item.origin }));
}

export function roundJson({ story, title, clause, reviewers, turns }: Round): object {
  return {
    story: story.id,
    title,
    reviewer: reviewers.join(', '),
    language: story.language,
    clause,
    clauseProposals: flat(story.clause.filter(({ state }) => state === 'proposed')),
    claims: flat(story.claims),
    scenarios: flat(story.scenarios).map((scenario) => ({
      name: scenarioName(scenario.gherkin),
      ...scenario,
    })),
    tables: flat(story.tables),
    questions: flat(ranked(story.questions)),
    outOfScope: flat(story.outOfScope),
    invariants: flat(story.invariants),
    setupNotes: flat(story.setupNotes),
    titles: flat(story.titles),
    backgrounds: flat(story.backgrounds),
    splits: flat(story.splits),
    nothingNew: turns.every(({ items }) => items.length === 0),
    turns: turns.map(({ offered, saw, ...turn }) => turn),
    tokens: sumTokens(turns.map(({ tokens }) => tokens)),
  };
}

type NewSteps = Record<string, number[]>;

function stepLines(item: StoryItem, newSteps: NewSteps): string[] {
  if (!('gherkin' in item)) return [];
  const steps = item.gherkin
    .split('\n')
    .map((line, at) => `${line.replace(/^ {2}/, '')}${newSteps[item.id]?.includes(at) ? '  (new step)' : ''}`)
    .slice(1);
  return item.doingNothing?.passes
    ? [...steps, `(Doing nothing would pass: ${item.doingNothing.why})`]
    : steps;
}

function itemLines(heading: string, details: string[]): string[] {
  return [
    `  ${heading}`,
    ...details.flatMap((detail) => detail.split('\n')).map((line) => `              ${line}`),
  ];
}

function turnText(story: Story, turn: Turn, newSteps: NewSteps): string {
  const items = listItems(story)
    .filter(({ id, list }) => turn.items.includes(id) && list !== 'questions')
    .flatMap(({ id, list, origin, text }) => {
      const item = findItem<StoryItem>(story[list], id);
      const details = [...itemDetails(story, item), ...stepLines(item, newSteps)];
      return itemLines(`${id}  ${origin.kind} ${nounOf(list)}: ${text}`, details);
    });
  const read = (turn.read ?? []).flatMap(({ tool, sent }) => (tool === 'list' ? [] : sent));
  return [
    `${SEATS[seatOf(turn)].name} (${reviewerName(turn.reviewer)}): ${turn.says || 'No remarks.'}`,
    ...(turn.today ?? []).map(({ text, file, line }) => `  Today: ${text} (${file}:${line})`),
    ...(read.length > 0 ? [`  Read: ${read.join(', ')}`] : []),
    ...items,
    ...(turn.tooVague ? ['  There is too little to test yet, so the others wait for your answers.'] : []),
    ...(turn.notes ?? []).map((note) => `  Note: ${note}`),
  ].join('\n');
}

/** The round's questions as one list, whoever asked them. */
function questionTexts(story: Story, turns: Turn[]): string[] {
  const asked = ranked(
    story.questions.filter(({ id }) => turns.some(({ items, about }) => items.includes(id) || about === id)),
  );
  const inFull = (question: Question): string[] => itemDetails(story, question);
  const groups: [string, Question[], (question: Question) => string[]][] = [
    ['Questions, the costliest first:', asked.filter(isOpen), inFull],
    ['Settled already; “amigos answer ID” overrules:', asked.filter(({ resolution }) => resolution), inFull],
    [
      'Suggested defaults; “amigos accept ID…” takes them:',
      asked.filter(isSuggested),
      (question) => [recommendedOption(question)?.text ?? ''],
    ],
    ['Waiting, without blocking the story:', asked.filter(isWaiting), () => []],
  ];
  return groups
    .filter(([, questions]) => questions.length > 0)
    .map(([heading, questions, details]) =>
      [
        heading,
        ...questions.flatMap((one) => itemLines(`${one.id}  question: ${one.text}`, details(one))),
      ].join('\n'),
    );
}

export function roundLine({ story, title, turns }: Round): string {
  return `${story.id}  ${title}: ${describeAdded(story, turns) || 'nothing new'}`;
}

export async function roundText({ story, title, turns }: Round): Promise<string> {
  const proposed = story.scenarios.some(({ state }) => state === 'proposed');
  const newSteps = proposed ? await call('sources.newSteps', { story: story.id }) : {};
  const added = describeAdded(story, turns);
  const open = story.questions.filter(isOpen).length;
  const gaps = tableBlockers(story).length;
  const tokens = sumTokens(turns.map((turn) => turn.tokens));
  const closing = [
    added ? `Added ${added}.` : 'Nothing new was raised.',
    open > 0 && `${plural(open, 'question is', 'questions are')} open.`,
    gaps > 0 && `The tables leave ${plural(gaps, 'case')} undecided.`,
    tokens.input > 0 && `${describeTokens(tokens)}.`,
  ];
  return [
    `${title} (${story.id})`,
    ...turns.map((turn) => turnText(story, turn, newSteps)),
    ...questionTexts(story, turns),
    [
      closing.filter(Boolean).join(' '),
      ...missingClauseParts(story).map(({ message, command }) => `${message} Or run “${command}”.`),
      `Next: “amigos status ${story.id}”, then accept, reject or answer by id.`,
    ].join('\n'),
  ].join('\n\n');
}
