import { freeParts } from '../basis/unused';
import { findingOf, type Fault } from '../checks/finding';
import { wantsIn } from '../checks/wants';
import { readDraft, type Reading } from '../draft/read-draft';
import { parseScenario } from '../gherkin/parse-scenario';
import { phasesOf, type Phase } from '../gherkin/phases';
import type { Sketch, SketchStep } from '../gherkin/sketch';
import { clauseOf } from '../story/clause';
import { notRejected, type Ground } from '../story/item';
import type { Clause } from '../story/read-clause';
import type { Story } from '../story/story';
import { anyOf } from '../text/words';
import { deedIn, deedInStep, theActor, thirdPerson, toolIn, type Deed } from './grammar';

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
  /** Such as "the member". */
  who: string;
  /** What the story asks to do, first things first. */
  deeds: Deed[];
  /** The When step that the story is about, if it names an action. */
  action?: string;
  rules: Source[];
  /** The want, the rules and the steps. No answer is among them, so that questions cannot breed questions. */
  sources: Source[];
  scenarios: (Sketch & { about?: string })[];
  /** Everything said so far, in which a gap may be filled already. */
  said: string;
  /** Its examples show a refusal or a failure too. */
  showsFailure: boolean;
  /** Somebody has thought it through: it has examples of success and of failure, or a table. */
  isWorked: boolean;
}

const FAILURE = anyOf(`
  refus\\w+; reject\\w*; den(?:y|ies|ied); declin\\w+; errors?; fail\\w*; invalid; blocked; locked; cannot; can['’]t; not; no; nothing; unable; disabled;
  otherwise; told; warn\\w*; limit reached; expired; unavailable; already; too \\w+; unchanged; stays?; remains?; still; sorry; wrong; incorrect`);

/** Whether a scenario, or a sentence or row other than `rule`, speaks of a refusal and has one of these words. */
export function showsBreach({ said, scenarios }: Subject, rule: string, words: string[]): boolean {
  const about = anyOf(words.filter(Boolean).join('; '));
  const examples = scenarios.filter((scenario) =>
    textsOf(scenario, 'then').some((text) => FAILURE.test(text)),
  );
  const sentences = said.split(/\n|(?<=[.;]) /).filter((text) => !text.includes(rule) && FAILURE.test(text));
  return [...examples.map(({ steps }) => steps.map(({ text }) => text).join('\n')), ...sentences].some(
    (text) => about.test(text),
  );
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

export function gistOfSteps(steps: SketchStep[]): string {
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
  const who = theActor(clause.actor);
  const wants = clause.capability ? wantsIn(clause.capability) : [];
  const tool = toolIn(clause.capability ?? '');
  const display =
    tool && /(?:report|list|dashboard|overview|summary|page|view|calendar|map|chart|history)$/.test(tool);
  const deeds = display
    ? [{ verb: 'open', rest: tool, thing: tool }]
    : wants.flatMap((want) => deedIn(/^to /i.test(clause.capability ?? '') ? `to ${want}` : want) ?? []);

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

  const [deed] = deeds;
  const [shown] = written.flatMap((scenario) => textsOf(scenario, 'when'));
  const notes = notRejected([
    ...story.claims,
    ...story.outOfScope,
    ...story.invariants,
    ...story.setupNotes,
  ]).map(({ text }) => text);
  const answers = story.questions.flatMap(({ text, resolution }) =>
    resolution ? [text, resolution.text] : [],
  );
  const cells = notRejected(story.tables).flatMap((table) =>
    table.rules.flatMap(({ when, then }) => [...when, ...then]),
  );
  const gherkin = notRejected(story.scenarios).map((scenario) => scenario.gherkin);
  const draft = clause.benefit ? story.draft.replace(clause.benefit, '') : story.draft;
  const showsFailure = scenarios.some((scenario) =>
    textsOf(scenario, 'then').some((text) => FAILURE.test(text)),
  );
  const examples = written.length + (/^\s*\|/m.test(story.draft) ? 2 : 0);
  return {
    story,
    reading,
    clause,
    who,
    deeds: deeds.length > 0 ? deeds : [deedInStep(shown ?? '') ?? []].flat(),
    action:
      shown ??
      (deed ? `${who} ${thirdPerson(deed.verb)} ${deed.rest}`.trim() : tool && `${who} uses ${tool}`),
    rules,
    sources: [
      ...(clause.capability ? [{ text: clause.capability.replace(/^to (?:be able to )?/i, '') }] : []),
      ...rules,
      ...steps,
    ],
    scenarios,
    said: [draft, ...notes, ...gherkin, ...answers, ...cells].join('\n'),
    showsFailure,
    isWorked: examples >= 3 || (examples >= 2 && showsFailure),
  };
}
