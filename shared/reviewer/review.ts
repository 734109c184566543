import { freeParts } from '../basis/unused';
import type { DraftPart } from '../draft/draft-parts';
import { readDraft } from '../draft/read-draft';
import { scenarioName } from '../gherkin/parse-scenario';
import { emptyReview, type Review } from '../personas/review';
import { languageOf } from '../personas/take-review';
import { notRejected } from '../story/item';
import type { Persona } from '../story/personas';
import type { StatementList } from '../story/item-kinds';
import { statementListSchema, withoutWithdrawn, type Story } from '../story/story';
import { quoted } from '../text/plain-text';
import { scenarioFromBug } from './bug-report';
import { scenarioFromEars, scenarioFromRule } from './conditionals';
import { gapsFor } from './gaps/find-gaps';
import type { Reasoned } from './gaps/gap';
import { consequencesOf, nextQuestions } from './questions';
import { remarksOn } from './remarks';
import { claimFinder, doingNothing, newScenarios, tightened, type Offer } from './scenario-review';
import { splitOf } from './split';
import { gistOf, subjectOf, type Subject } from './subject';

const KEEPER: Record<StatementList, Persona> = {
  claims: 'ba',
  outOfScope: 'ba',
  invariants: 'technician',
  setupNotes: 'technician',
};

function statedScenarios({ reading, story }: Subject, free: DraftPart[]): Offer[] {
  const parts = new Map(free.map((part) => [part.sketch, part]));
  const claims = new Map(notRejected(story.claims).map(({ id, text }) => [gistOf(text), id]));
  const criteria = new Map(
    reading.statements.flatMap((one) => one.passages.map((passage) => [passage, one])),
  );
  const shownBy = claimFinder(story);
  return reading.scenarios.flatMap((sketch) => {
    const read = parts.get(sketch);
    const criterion = (sketch.under ? [sketch.under] : sketch.passages)
      .map((one) => criteria.get(one))
      .find(Boolean);
    return read ? { sketch, read, claim: claims.get(gistOf(criterion?.text ?? '')) ?? shownBy(sketch) } : [];
  });
}

/** Rules that name a condition and an outcome, and that no scenario shows yet. */
function impliedScenarios({ reading, story, rules }: Subject, stated: Offer[]): Offer[] {
  const shown = new Set([...stated, ...story.scenarios].map(({ claim }) => claim));
  const reproduction = shown.size === 0 ? scenarioFromBug(reading) : undefined;
  if (reproduction) {
    const why = 'The steps to reproduce it, with the result that was expected.';
    return [{ sketch: reproduction, claim: claimFinder(story)(reproduction), why }];
  }
  return rules.flatMap(({ text, about }) => {
    if (about && shown.has(about)) return [];
    const sketch = (reading.english ? scenarioFromRule(text) : undefined) ?? scenarioFromEars(text);
    return sketch ? { sketch, claim: about, why: `The claim ${quoted(text)}, put as steps.` } : [];
  });
}

/** A reply is read as more draft, but what it yields is only proposed. */
function fromReply(reply: string, language: string): Reasoned[] {
  const { scenarios, statements } = readDraft(reply, language);
  const why = 'From your reply.';
  return [
    ...statements.flatMap(({ kind, text }) =>
      kind === 'questions' ? [] : { statement: { list: kind, text }, why },
    ),
    ...scenarios.map((scenario) => ({ scenario, why })),
  ];
}

/** The draft's tables that the story does not hold yet. */
export function statedTables(story: Story): Review['tables'] {
  return freeParts(story).flatMap((read) => (read.table ? { table: read.table, read } : []));
}

/** One persona's review by rules alone: what the draft states, what it leaves open, and what the answers lead to. */
export function builtInReview(whole: Story, persona: Persona, reply?: string): Review {
  const story = withoutWithdrawn(whole);
  const subject = subjectOf(story);
  const { reading } = subject;
  if (!story.draft.trim() && subject.sources.length === 0)
    return emptyReview('The draft is empty, so there is nothing to review yet.');
  const review = emptyReview();
  review.language = reading.language;
  const language = languageOf(story, reading.language);

  const gaps = gapsFor(subject, persona);
  const replied = reply ? fromReply(reply, language) : [];
  const consequences = [...consequencesOf(gaps, subject, persona), ...replied];
  const free = freeParts(story);
  for (const list of statementListSchema.options) {
    const stated = KEEPER[list] === persona ? free.filter(({ kind }) => kind === list) : [];
    const known = new Set([...story[list], ...stated].map(({ text }) => gistOf(text)));
    const offered = consequences.flatMap(({ statement, why, decision, partly }) =>
      statement?.list === list ? { text: statement.text, why, decision, partly } : [],
    );
    review[list] = [
      ...stated.map((read) => ({ text: read.wording, read })),
      ...offered.filter(({ text }) => !known.has(gistOf(text)) && known.add(gistOf(text))),
    ];
  }
  review.clause = consequences
    .flatMap(({ clause, why, decision }) => (clause ? { ...clause, why, decision } : []))
    .filter(({ text }) => !story.clause.some((part) => part.text === text));

  const stated = persona === 'tester' ? statedScenarios(subject, free) : [];
  const offers = [
    ...stated,
    ...(persona === 'tester' ? impliedScenarios(subject, stated) : []),
    ...consequences.flatMap(({ scenario, why, decision }) =>
      scenario ? { sketch: scenario, why, decision } : [],
    ),
  ];
  const rewordings = consequences.flatMap(({ tighten, why, decision }) => {
    const card = story.scenarios.find(({ id }) => id === tighten?.scenario);
    const gherkin = card && tighten && tightened(card.gherkin, tighten.outcome, language);
    return gherkin && !story.scenarios.some((other) => other.gherkin === gherkin)
      ? { gherkin, revises: card.id, claim: card.claim, why, decision }
      : [];
  });
  review.scenarios = [...newScenarios(offers, story, language), ...rewordings];

  if (persona === 'ba') review.split = splitOf(subject);
  if (persona === 'tester') review.tables = statedTables(story);
  if (persona === 'tester' && reading.english && language === 'en') {
    const unjudged = notRejected(story.scenarios).filter((card) => !card.doingNothing && !card.revises);
    review.doingNothing = [...unjudged, ...review.scenarios.filter(({ revises }) => !revises)].flatMap(
      (scenario) => {
        const verdict = doingNothing(scenario.gherkin);
        return verdict
          ? { scenario: 'id' in scenario ? scenario.id : scenarioName(scenario.gherkin), ...verdict }
          : [];
      },
    );
  }
  const { questions, waiting } = nextQuestions(gaps, subject, persona);
  review.questions = questions;

  review.says = [
    ...(reply && replied.length === 0
      ? [
          'The built-in rules cannot discuss. They read a rule or a Given, When, Then in a reply, and found none.',
        ]
      : []),
    ...remarksOn(persona, review, waiting),
    ...(!reading.english && persona === 'ba'
      ? ['Most of the built-in questions need an English story; a model can ask in any language.']
      : []),
  ].join(' ');
  return review;
}
