import { stringify } from 'yaml';
import { asLineStart, keywordOf, LANGUAGES } from '../../shared/gherkin/keywords';
import { QUESTIONS_PER_DRAFT, questionsPut, type TurnRequest } from '../../shared/personas/allowance';
import { stateFor, turnsOf } from '../../shared/personas/memory';
import { languageOf } from '../../shared/personas/take-review';
import type { StorySources } from '../../shared/sources/source';
import { BUILT_IN } from '../../shared/story/item';
import { SEATS, type Seat } from '../../shared/story/personas';
import type { CodeRead } from '../../shared/story/source';
import type { Story } from '../../shared/story/story';
import { seatOf } from '../../shared/story/turn';
import { asData } from '../models/ask-model';
import type { Question } from '../models/client';
import type { Session } from '../session/session';
import { readTemplate } from '../session/templates';
import { codeTools } from '../sources/code-tools';
import { ANSWERS } from './answers';
import { describeStory } from './describe-story';
import { repositoryContext } from './repository-context';

const REMEMBERED_TURNS = 12;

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

export type Asking = Omit<TurnRequest, 'reviewer'>;

function describeRound(story: Story, { seat, reply, about }: Asking): string {
  const last = turnsOf(story, seat).findLast(({ saw, reviewer }) => saw && reviewer !== BUILT_IN);
  const draftChanged = last?.saw?.draft !== stateFor(story, seat).draft;
  return [
    last
      ? `Round: a further one. The draft ${draftChanged ? 'has changed' : 'is the same'} since your last turn.`
      : 'Round: your first on this story.',
    ...(reply && about ? [`The reply is about the item ${about}.`] : []),
    `Questions put to the owner so far: ${questionsPut(story).length} of the table’s ${QUESTIONS_PER_DRAFT}.`,
    describeLanguage(languageOf(story)),
  ].join('\n');
}

/** The round table's instructions, then those of each seat. One that several seats share is given once. */
export function instructionsFor(session: Session, seats: Seat[]): string {
  const own = seats.flatMap((seat) => SEATS[seat].prompts);
  const names = ['round-table', 'sources', ...own.filter((name, at) => own.lastIndexOf(name) === at)];
  return names.map((name) => readTemplate(session, `prompts/${name}.md`).trim()).join('\n\n');
}

/** The draft, the story, the talk so far, and where the round stands. */
export function storyPrompt(story: Story, asking: Asking): string {
  const { seat, reply } = asking;
  // Fresh eyes get the results, and none of the talk that led to them.
  const heard = seat === 'blind-spot' ? turnsOf(story, seat) : story.conversation;
  const conversation = heard.slice(-REMEMBERED_TURNS).map((turn) => ({
    persona: SEATS[seatOf(turn)].name,
    wasTold: turn.prompt,
    said: turn.says,
    productToday: turn.today?.map(({ text, file, line }) => `${text} (${file}:${line})`),
  }));
  const parts = [
    asData('draft', story.draft),
    block('story', describeStory(story, seat)),
    block('conversation', conversation),
    reply && asData('reply', reply),
    describeRound(story, asking),
  ];
  return parts.filter(Boolean).join('\n\n');
}

/**
 * One seat's question, and the record of the code that it reads.
 * The stable parts come first, so that a provider can cache them: instructions, then the repository, then the story.
 */
export async function composeQuestion(
  session: Session,
  story: Story,
  asking: Asking,
  known: StorySources,
): Promise<{ question: Question<(typeof ANSWERS)['ba']>; read(): CodeRead[] }> {
  const { seat } = asking;
  const code = seat === 'technician' ? await codeTools(session) : null;
  const question = {
    system: instructionsFor(session, [seat]),
    context: await repositoryContext(session.workspace, story, [seat], known),
    prompt: storyPrompt(story, asking),
    pictures: known.pictures,
    tools: code?.tools,
    schema: ANSWERS[seat],
  };
  return { question, read: () => code?.read() ?? [] };
}
