import type { Call } from '../shared/api/commands';
import { failureOf, type FailureData } from '../shared/contract/failure';
import { sumTokens, type Tokens } from '../shared/story/models';
import type { Story } from '../shared/story/story';
import type { Case } from './cases';
import { decideAll } from './owner';
import { finds, inventedAsStated, inventedFigures, raisedIn, type Raised } from './score';

export interface Played {
  name: string;
  isSound: boolean;
  found: string[];
  missed: string[];
  /** What it raised that matches no planted gap. In a sound story, these are false alarms. */
  others: Raised[];
  inventedAsStated: string[];
  inventedFigures: string[];
  /** The rounds that added something. Null if the last one allowed still did, or one failed. */
  rounds: number | null;
  turns: number;
  tokens: Tokens;
  failure?: FailureData;
  story: Story;
}

/** Refines a story, deciding everything between rounds, until a round adds nothing. */
export async function play(
  call: Call,
  { name, draft, gaps }: Case,
  limits: { rounds: number; offline: boolean; signal: AbortSignal },
): Promise<Played> {
  const { id } = (await call('story.create', { draft })).story;
  const raised = new Map<string, Raised>();
  let rounds: number | null = null;
  let failure: FailureData | undefined;
  let story: Story;
  for (let round = 1; ; round++) {
    const result = await call(
      'personas.refine',
      { story: id, offline: limits.offline },
      { signal: limits.signal },
    ).catch((error: unknown) => void (failure = failureOf(error)));
    story = (await call('story.get', { story: id })).story;
    for (const entry of raisedIn(story)) raised.set(entry.text, entry);
    if (result?.turns.every(({ items }) => items.length === 0)) rounds = round - 1;
    if (!result || rounds !== null || round >= limits.rounds) break;
    await decideAll(call, id);
  }
  const all = [...raised.values()];
  const found = gaps.filter((gap) => all.some((entry) => finds(gap, entry)));
  return {
    name,
    isSound: gaps.length === 0,
    found: found.map(({ like }) => like),
    missed: gaps.filter((gap) => !found.includes(gap)).map(({ like }) => like),
    others: all.filter((entry) => !gaps.some((gap) => finds(gap, entry))),
    inventedAsStated: inventedAsStated(story),
    inventedFigures: inventedFigures(story),
    rounds,
    turns: story.conversation.length,
    tokens: sumTokens(story.conversation.map(({ tokens }) => tokens)),
    failure,
    story,
  };
}
