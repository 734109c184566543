import { claimGround, groundsAbout, groundsQuotedIn, partsQuoted } from '../basis/grounds';
import { failureOf } from '../contract/failure';
import { partGround } from '../draft/draft-parts';
import { LANGUAGES } from '../gherkin/keywords';
import { backgroundOf, checkBackground } from '../story/backgrounds';
import { clauseOf } from '../story/clause';
import { newId } from '../story/ids';
import { accepted, isWithdrawn, notRejected } from '../story/item';
import { personaOf } from '../story/personas';
import { findClause } from '../story/read-clause';
import { itemsOf, statementListSchema, withoutWithdrawn, type Story } from '../story/story';
import type { Turn } from '../story/turn';
import { shortened } from '../text/plain-text';
import { plural } from '../text/plural';
import { wordsIn } from '../text/quotable-text';
import { questionAllowance } from './allowance';
import { Intake, type TurnContext } from './intake';
import { alike } from './memory';
import { statedSentence } from './quotation';
import type { Review } from './review';
import { takeScenarios } from './take-scenarios';

const LONGEST_REMARK = 600;
const MOST_OPTIONS = 5;

/** The story's Gherkin language. Only one that has no scenarios and is still in the default can change it. */
export function languageOf(story: Story, suggested?: string): string {
  if (story.language !== 'en' || story.scenarios.length > 0) return story.language;
  const language = suggested?.trim() || findClause(story.draft)?.language;
  const known = [...LANGUAGES.keys()].find((code) => code.toLowerCase() === language?.toLowerCase());
  return known ?? story.language;
}

function takeClause(intake: Intake, review: Review): void {
  const { story } = intake;
  for (const offered of review.clause) {
    const { part, text } = offered;
    const present = clauseOf(story)[part];
    if (wordsIn(text).length === 0 || (present && alike(present, text))) continue;
    // Which words are the actor or the benefit is a reading, and code cannot check a model's.
    const source = intake.sourced('clause', { decision: offered.decision, why: offered.why }, '');
    const repeated = story.clause.find((other) => other.part === part && alike(other.text, text));
    intake.add('clause', { ...source, part, text }, repeated);
  }
}

function takeStatements(intake: Intake, review: Review): void {
  const { story, draft } = intake;
  const found = findClause(story.draft);
  const clause = found ? story.draft.slice(found.start, found.end) : '';
  for (const list of statementListSchema.options) {
    for (const offered of review[list]) {
      const text = offered.text.trim();
      if (wordsIn(text).length === 0 || (!intake.byRules && alike(text, clause))) continue;
      const source = intake.sourced(list, offered, text, () => statedSentence(draft, text, list));
      const isLoose = source.state === 'proposed' && !intake.byRules;
      const others = isLoose ? [...story[list], ...story.outOfScope] : [];
      intake.add(
        list,
        { ...source, text },
        others.find((other) => alike(other.text, text)),
      );
    }
  }
}

function takeTables(intake: Intake, review: Review): void {
  const columns = ({ conditions, outcomes }: Review['tables'][number]['table']): string =>
    [...conditions, ...outcomes]
      .map(({ name }) => wordsIn(name).join(' '))
      .sort()
      .join('|');
  for (const { table, ...offered } of review.tables) {
    // Only code reads a table out of a draft, so the part that it read settles it.
    const source = intake.sourced('tables', offered, '');
    const namesake = intake.story.tables.find((other) => columns(other) === columns(table));
    intake.add('tables', { ...structuredClone(table), ...source }, offered.read ? undefined : namesake);
  }
}

function takeBackgrounds(intake: Intake, review: Review): void {
  const { story } = intake;
  for (const { gherkin: background, why, ...offered } of review.backgrounds) {
    const claim = accepted(story.claims).find(({ id }) => id === offered.claim);
    if (background === backgroundOf(story, claim?.id)) continue;
    try {
      checkBackground(background, story.language);
      const basis = claim && [claimGround(claim)];
      intake.add('backgrounds', { ...intake.proposal(why), basis, background, claim: claim?.id });
    } catch (error) {
      intake.notes.push(`Its Background could not be used. ${failureOf(error).message}`);
    }
  }
}

function takeQuestions(intake: Intake, review: Review, allowance: number): void {
  const { story } = intake;
  let [asked, waiting] = [0, 0];
  for (const { text, why, options, countsAsAnswer, topic, quote, read, ...offered } of review.questions) {
    if (wordsIn(text).length === 0) continue;
    const about = offered.about
      ? notRejected(itemsOf(story)).find(({ id }) => id === offered.about)?.id
      : undefined;
    const parts = read ? [read] : partsQuoted(story, quote ?? '', 'questions');
    const named = about ? groundsAbout(story, about) : parts.map(partGround);
    const basis = named.length > 0 ? named : groundsQuotedIn(story, text);
    const question = {
      ...intake.proposal(),
      basis: basis.length > 0 ? basis : undefined,
      text: text.trim(),
      why: why.trim() || undefined,
      options: options
        .filter(
          (option, at) =>
            option.text.trim() && options.findIndex((other) => other.text === option.text) === at,
        )
        .slice(0, MOST_OPTIONS),
      countsAsAnswer: countsAsAnswer.trim() || undefined,
      about,
      topic: topic.trim().toLowerCase() || undefined,
    };
    const repeated = story.questions.find(
      (other) =>
        (question.topic && other.topic === question.topic) || (!intake.byRules && alike(other.text, text)),
    );
    if (asked >= allowance && !repeated && !intake.isKnown(question)) waiting++;
    else if (intake.add('questions', question, repeated) === question) asked++;
  }
  if (waiting > 0) intake.notes.push(`Held back ${plural(waiting, 'less pressing question')}.`);
}

function takeSplit(intake: Intake, { split }: Review): void {
  const parts = split.filter(({ title, capability }) => title.trim() && capability.trim());
  if (parts.length < 2) return;
  // One verdict on splitting stands, unless the person brings it up again.
  const earlier = intake.request.reply ? undefined : intake.story.splits[0];
  intake.add('splits', { ...intake.proposal('Each part has an outcome of its own.'), parts }, earlier);
}

/** Checks a review and adds what is new in it to `story`. The turn is the caller's to record. */
export function takeReview(whole: Story, review: Review, context: TurnContext): Turn {
  const { seat, reviewer, reply, saw, tokens } = context;
  // The language is part of what was approved.
  if (!context.approved) whole.language = languageOf(whole, review.language);
  const story = withoutWithdrawn(whole);
  const intake = new Intake(story, context, itemsOf(whole).filter(isWithdrawn));
  const allowance = questionAllowance(story, context);
  takeClause(intake, review);
  takeStatements(intake, review);
  takeScenarios(intake, review);
  takeBackgrounds(intake, review);
  takeTables(intake, review);
  takeQuestions(intake, review, allowance);
  takeSplit(intake, review);
  intake.addTo(whole);

  const notes = [...intake.report(), ...(context.notes ?? [])];
  return {
    id: newId(),
    persona: personaOf(seat),
    blindSpot: seat === 'blind-spot' || undefined,
    reviewer,
    at: new Date().toISOString(),
    prompt: reply,
    says: shortened(review.says.trim(), reply ? LONGEST_REMARK * 2 : LONGEST_REMARK),
    notes: notes.length > 0 ? notes : undefined,
    items: intake.added.map(({ id }) => id),
    offered: intake.added.map((item) => intake.keyOf(item)).join(' ') || undefined,
    saw,
    tokens,
  };
}
