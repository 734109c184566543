import { freeParts } from '../basis/unused';
import { findingOf, type Fault } from '../checks/finding';
import { readDraft, type Reading } from '../draft/read-draft';
import { parseScenario } from '../gherkin/parse-scenario';
import { phasesOf, type Phase } from '../gherkin/phases';
import type { Sketch, SketchStep } from '../gherkin/sketch';
import { clauseOf } from '../story/clause';
import type { Ground } from '../story/item';
import type { Clause } from '../story/read-clause';
import type { Story } from '../story/story';

/** Words that may give a reason to ask, and the item that they belong to. */
export interface Source {
  text: string;
  about?: string;
}

/** A story, read once for all the rules. */
export interface Subject {
  story: Story;
  reading: Reading;
  clause: Clause;
  /** Empty when the story does not say what is wanted. */
  want: Source[];
  rules: Source[];
  /** The want, the rules and the steps. No answer is among them, so that questions cannot breed questions. */
  sources: Source[];
  scenarios: (Sketch & { about?: string })[];
}

export function textsOf({ steps }: Sketch, phase: Phase): string[] {
  return steps.filter((step) => step.phase === phase).map(({ text }) => text);
}

function stepsIn(gherkin: string, language: string): SketchStep[] {
  const steps = parseScenario(gherkin, language).scenario?.steps ?? [];
  const phases = phasesOf(steps);
  return steps.map(({ text }, at) => ({ phase: phases[at] ?? 'given', text }));
}

export function gistOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}<>=%+-]+/gu, ' ')
    .trim();
}

function gistOfSteps(steps: SketchStep[]): string {
  return steps.map(({ text }) => gistOf(text)).join('\n');
}

export function isDismissed(
  { story }: Subject,
  fault: Pick<Fault, 'check' | 'cause'>,
  item?: string,
): boolean {
  const { key } = findingOf({ ...fault, message: '', fix: '' }, { item });
  return story.dismissed.some(({ finding }) => finding === key);
}

/** The story's cards, and what the draft states that has no card yet. */
function withStated<Card extends { gist: string; state: string }, Stated extends { gist: string }>(
  cards: Card[],
  stated: Stated[],
): (Card | Stated)[] {
  const known = new Set(cards.map(({ gist }) => gist));
  return [
    ...cards.filter(({ state }) => state !== 'rejected'),
    ...stated.filter(({ gist }) => !known.has(gist)),
  ];
}

// A proposal that stands under an introduction may be no rule at all, so nothing is built on it.
const isDrafted = (basis: Ground[] = []): boolean => basis.some(({ on, under }) => on === 'draft' && !under);

export function subjectOf(story: Story): Subject {
  const reading = readDraft(story.draft, story.language);
  const free = freeParts(story);
  const unread = new Set<Sketch | undefined>(free.map(({ sketch }) => sketch));
  const clause = clauseOf(story);
  const want = clause.capability ? [{ text: clause.capability.replace(/^to (?:be able to )?/i, '') }] : [];

  const rules = withStated(
    story.claims
      .filter(({ origin, basis }) => origin.kind !== 'proposed' || isDrafted(basis))
      .map(({ id, text, state }) => ({
        about: id,
        text,
        state,
        gist: gistOf(text),
      })),
    free
      .filter(({ kind, under }) => kind === 'claims' && !under)
      .map(({ text }) => ({ text, gist: gistOf(text) })),
  );
  const cards = story.scenarios.map(({ id, gherkin, state, origin, revises, basis }) => {
    const steps = stepsIn(gherkin, story.language);
    return {
      about: id,
      steps,
      state: revises ? 'rejected' : state,
      gist: gistOfSteps(steps),
      isProposal: origin.kind === 'proposed' && !isDrafted(basis),
    };
  });
  const scenarios = withStated(
    cards,
    reading.scenarios
      .filter((sketch) => unread.has(sketch))
      .map(({ steps }) => ({
        steps,
        gist: gistOfSteps(steps),
        about: undefined,
        isProposal: false,
      })),
  );
  const written = scenarios.filter(({ isProposal }) => !isProposal);
  const steps = written.flatMap((scenario) =>
    scenario.steps.map(({ text }) => ({ text, about: scenario.about })),
  );
  return { story, reading, clause, want, rules, sources: [...want, ...rules, ...steps], scenarios };
}
