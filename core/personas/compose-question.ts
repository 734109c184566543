import { stringify } from 'yaml';
import { asLineStart, keywordOf, LANGUAGES } from '../../shared/gherkin/keywords';
import { questionAllowance, type TurnRequest } from '../../shared/personas/allowance';
import { stateFor, turnsOf } from '../../shared/personas/memory';
import { languageOf } from '../../shared/personas/take-review';
import { clauseOf } from '../../shared/story/clause';
import { SEATS } from '../../shared/story/personas';
import { ITEM_LISTS } from '../../shared/story/item-kinds';
import { withoutWithdrawn, type Story, type StoryItem } from '../../shared/story/story';
import { seatOf } from '../../shared/story/turn';
import { tableBlockers } from '../../shared/tables/table-blockers';
import { asData } from '../models/ask-model';
import type { Question } from '../models/client';
import type { Session } from '../session/session';
import { readTemplate } from '../session/templates';
import { ANSWERS } from './answers';
import { relatedScenarios, repositoryContext } from './repository-context';

const REMEMBERED_TURNS = 12;

function contentOf(item: StoryItem): object {
  if ('gherkin' in item) {
    const { gherkin, claim, revises, doingNothing } = item;
    return { gherkin, claim, revises, passesByDoingNothing: doingNothing?.passes };
  }
  if ('options' in item) {
    const { text, topic, resolution, state } = item;
    const status = state === 'rejected' ? 'rejected' : (resolution?.kind ?? 'open');
    return { text, topic, status, answer: resolution?.text };
  }
  if ('rules' in item) {
    const rules = item.rules.map(
      ({ when, then, closed }) => `${when.join(' | ')} => ${closed?.as ?? then.join(' | ')}`,
    );
    const names = (columns: { name: string }[]): string => columns.map(({ name }) => name).join(' | ');
    return { name: item.name, columns: `${names(item.conditions)} => ${names(item.outcomes)}`, rules };
  }
  if ('background' in item) return { gherkin: item.background, claim: item.claim };
  if ('parts' in item) return { parts: item.parts.map(({ title }) => title) };
  return { part: 'part' in item ? item.part : undefined, text: item.text };
}

function describeItem(item: StoryItem, since: string | undefined): object {
  const { id, state, origin, decided } = item;
  const times = [
    decided?.at,
    origin.kind === 'answered' ? origin.at : undefined,
    'options' in item ? item.resolution?.at : undefined,
  ];
  return {
    id,
    status: state === 'accepted' && origin.kind === 'stated' ? 'stated' : state,
    ...contentOf(item),
    reason: state === 'rejected' ? decided?.why : undefined,
    changed: (since && times.some((at) => at && at > since)) || undefined,
  };
}

function block(tag: string, value: object): string {
  const entries = Object.entries(value).filter(([, entry]) => !Array.isArray(entry) || entry.length > 0);
  if (entries.length === 0) return '';
  return asData(
    tag,
    stringify(Array.isArray(value) ? value : Object.fromEntries(entries), { lineWidth: 0 }).trimEnd(),
  );
}

export function describeLanguage(language: string): string {
  const kinds = ['scenario', 'scenarioOutline', 'given', 'when', 'then', 'and', 'examples'] as const;
  const keywords = kinds.map((kind) => `"${asLineStart(kind, keywordOf(language, kind)).trim()}"`);
  return `Gherkin language: ${LANGUAGES.get(language)} (${language}). Keywords: ${keywords.join(', ')}.`;
}

function describeRound(story: Story, turnRequest: TurnRequest): string[] {
  const last = turnsOf(story, turnRequest.seat).at(-1);
  const draftChanged = last?.saw?.draft !== stateFor(story, turnRequest.seat).draft;
  return [
    last
      ? `Round: a further one. The draft ${draftChanged ? 'has changed' : 'is the same'} since your last turn.`
      : 'Round: your first on this story.',
    `Questions that you may ask now: at most ${questionAllowance(story, turnRequest)}.`,
    describeLanguage(languageOf(story)),
  ];
}

/** The stable parts come first, so that a provider can cache them: instructions, then the repository, then the story. */
export async function composeQuestion(
  session: Session,
  story: Story,
  turnRequest: TurnRequest,
): Promise<Question<(typeof ANSWERS)['ba']>> {
  const { seat, reply } = turnRequest;
  const since = turnsOf(story, seat).at(-1)?.at;
  // Fresh eyes get the results, and none of the talk that led to them.
  const heard = seat === 'blind-spot' ? turnsOf(story, seat) : story.conversation;
  const conversation = heard
    .slice(-REMEMBERED_TURNS)
    .map((turn) => ({ persona: SEATS[seatOf(turn)].name, wasTold: turn.prompt, said: turn.says }));
  const present = withoutWithdrawn(story);
  const items = ITEM_LISTS.map((list) => [list, present[list].map((item) => describeItem(item, since))]);
  const prompt = [
    block('related-scenarios', relatedScenarios(session.workspace, story)),
    asData('draft', story.draft),
    block('story', {
      title: story.title || undefined,
      valueClause: clauseOf(story),
      ...Object.fromEntries(items),
      backgroundsInUse: [story.frame, ...(story.frame?.rules ?? [])].flatMap((one) => one?.background ?? []),
      gapsInTables: tableBlockers(story)
        .slice(0, 12)
        .map(({ message }) => message),
    }),
    block('conversation', conversation),
    reply && asData('reply', reply),
    describeRound(story, turnRequest).join('\n'),
  ];
  const parts = ['round-table', ...SEATS[seat].prompts];
  return {
    system: parts.map((name) => readTemplate(session, `prompts/${name}.md`).trim()).join('\n\n'),
    context: await repositoryContext(session.workspace),
    prompt: prompt.filter(Boolean).join('\n\n'),
    schema: ANSWERS[seat],
  };
}
