import type { Round } from '../../shared/api/personas';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { describeAdded, nounOf } from '../../shared/personas/describe-turn';
import { missingClauseParts } from '../../shared/status/open-points';
import { listItems } from '../../shared/story/describe-item';
import { reviewerName, notRejected, type Item, type Origin } from '../../shared/story/item';
import { describeTokens, sumTokens } from '../../shared/story/models';
import { SEATS } from '../../shared/story/personas';
import { isOpen } from '../../shared/story/question';
import { itemsOf, type Story, type StoryItem } from '../../shared/story/story';
import { seatOf, type Turn } from '../../shared/story/turn';
import { tableBlockers } from '../../shared/tables/table-blockers';
import { plural } from '../../shared/text/plural';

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
    questions: flat(story.questions),
    outOfScope: flat(story.outOfScope),
    invariants: flat(story.invariants),
    setupNotes: flat(story.setupNotes),
    splits: flat(story.splits),
    nothingNew: turns.every(({ items }) => items.length === 0),
    turns: turns.map(({ offered, saw, ...turn }) => turn),
    tokens: sumTokens(turns.map(({ tokens }) => tokens)),
  };
}

function details(item: StoryItem): string[] {
  if ('options' in item) return item.options.map(({ text }, at) => `${at + 1}. ${text}`);
  if (!('gherkin' in item)) return [];
  const steps = item.gherkin
    .split('\n')
    .slice(1)
    .map((line) => line.replace(/^ {2}/, ''));
  return item.doingNothing?.passes
    ? [...steps, `(Doing nothing would pass: ${item.doingNothing.why})`]
    : steps;
}

function turnText(story: Story, turn: Turn): string {
  const items = listItems(story)
    .filter(({ id }) => turn.items.includes(id))
    .flatMap(({ id, list, origin, text }) => {
      const label = list === 'questions' ? nounOf(list) : `${origin.kind} ${nounOf(list)}`;
      const more = itemsOf(story).flatMap((item) => (item.id === id ? details(item) : []));
      return [`  ${id}  ${label}: ${text}`, ...more.map((line) => `              ${line}`)];
    });
  const heading = `${SEATS[seatOf(turn)].name} (${reviewerName(turn.reviewer)}): ${turn.says || 'No remarks.'}`;
  return [heading, ...items, ...(turn.notes ?? []).map((note) => `  Note: ${note}`)].join('\n');
}

export function roundLine({ story, title, turns }: Round): string {
  return `${story.id}  ${title}: ${describeAdded(story, turns) || 'nothing new'}`;
}

export function roundText({ story, title, turns }: Round): string {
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
    ...turns.map((turn) => turnText(story, turn)),
    [
      closing.filter(Boolean).join(' '),
      ...missingClauseParts(story),
      `Next: “amigos status ${story.id}”, then accept, reject or answer by id.`,
    ].join('\n'),
  ].join('\n\n');
}
