import { claimGround } from '../basis/grounds';
import { failureOf } from '../contract/failure';
import { LANGUAGES } from '../gherkin/keywords';
import { backgroundOf, checkBackground } from '../story/backgrounds';
import { newId } from '../story/ids';
import { accepted, isWithdrawn } from '../story/item';
import { personaOf } from '../story/personas';
import { isWaiting } from '../story/question';
import { findClause } from '../story/read-clause';
import { clausePartSchema, itemsOf, withoutWithdrawn, type Story } from '../story/story';
import type { Turn } from '../story/turn';
import { quoted, shortened } from '../text/plain-text';
import { plural } from '../text/plural';
import { rankQuestions } from './allowance';
import { restOnReproduction, withoutAsides } from './draft-sections';
import { Intake, type TurnContext } from './intake';
import type { Review } from './review';
import { takeStatedDecisions } from './take-decisions';
import { takeQuestions, takeSettled } from './take-questions';
import { giveWayToTables, takeRules } from './take-rules';
import { takeScenarios } from './take-scenarios';
import { takeClause, takeRetirements, takeStatements, takeTitle } from './take-statements';
import { takeTables } from './take-tables';

const LONGEST_REMARK = 600;

/** The story's Gherkin language. Only one that has no scenarios and is still in the default can change it. */
export function languageOf(story: Story, suggested?: string): string {
  if (story.language !== 'en' || story.scenarios.length > 0) return story.language;
  const language = suggested?.trim() || findClause(story.draft)?.language;
  const known = [...LANGUAGES.keys()].find((code) => code.toLowerCase() === language?.toLowerCase());
  return known ?? story.language;
}

function takeBackgrounds(intake: Intake, review: Review): void {
  const { story } = intake;
  for (const { gherkin: background, why, ...offered } of review.backgrounds) {
    const claim = accepted(story.claims).find(({ id }) => id === intake.idOf(offered.claim));
    if (offered.claim?.trim() && !claim) {
      intake.notes.push(`Its Background is for a claim that is not accepted yet: ${quoted(background)}`);
      continue;
    }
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

function takeSplit(intake: Intake, { split }: Review): void {
  const parts = split.filter(({ title, capability }) => title.trim() && capability.trim());
  if (parts.length < 2 && split.length > 0) intake.notes.push('Its split has fewer than two whole parts.');
  if (parts.length < 2) return;
  // One verdict on splitting stands, unless the person brings it up again.
  const earlier = intake.request.reply ? undefined : intake.story.splits[0];
  intake.add('splits', { ...intake.proposal('Each part has an outcome of its own.'), parts }, earlier);
}

function withoutClauseQuestions({ story, byRules, notes }: Intake, review: Review): Review {
  const inapt = review.questions.filter(
    ({ topic }) => clausePartSchema.safeParse(topic.trim().toLowerCase()).success,
  );
  for (const { text } of byRules ? [] : inapt)
    notes.push(`Left out ${quoted(text)}, since a ${story.kind} has no value clause.`);
  return { ...review, questions: review.questions.filter((one) => !inapt.includes(one)) };
}

/** Checks a review and adds what is new in it to `story`. The turn is the caller's to record. */
export function takeReview(whole: Story, given: Review, context: TurnContext): Turn {
  const { seat, reviewer, reply, about, again, saw, tokens, today, read, pasted, fresh = [] } = context;
  // The language is part of what was approved.
  if (!context.approved) whole.language = languageOf(whole, given.language);
  const story = withoutWithdrawn(whole);
  const intake = new Intake(story, context, itemsOf(whole).filter(isWithdrawn));
  const review = withoutAsides(intake, given);
  takeTitle(intake, review);
  takeStatedDecisions(intake);
  takeSettled(intake, review);
  // A bug or a task has no value clause to fill in.
  if (!story.kind) takeClause(intake, review);
  takeStatements(intake, review);
  takeRetirements(intake, review);
  takeScenarios(intake, review);
  restOnReproduction(intake);
  takeBackgrounds(intake, review);
  takeTables(intake, review);
  const rules = (review.rules ?? []).map((rule) => ({ ...rule, claim: intake.idOf(rule.claim) ?? '' }));
  takeRules(intake, rules);
  takeQuestions(intake, story.kind ? withoutClauseQuestions(intake, review) : review);
  giveWayToTables(story);
  takeSplit(intake, review);
  intake.addTo(whole);
  const items = intake.added.map(({ id }) => id);
  if (!intake.byRules) rankQuestions(story, [...fresh, ...items], Boolean(reply) || again === true);
  const waiting = story.questions.filter((one) => isWaiting(one) && items.includes(one.id)).length;
  if (waiting > 0) intake.notes.push(`Put ${plural(waiting, 'less pressing question')} on the waiting list.`);

  const notes = [...intake.report(), ...(context.notes ?? [])];
  return {
    id: newId(),
    persona: personaOf(seat),
    blindSpot: seat === 'blind-spot' || undefined,
    reviewer,
    at: new Date().toISOString(),
    prompt: reply,
    about,
    tooVague: review.tooVague || undefined,
    says: shortened(review.says.trim(), reply ? LONGEST_REMARK * 2 : LONGEST_REMARK),
    notes: notes.length > 0 ? notes : undefined,
    items,
    offered: intake.added.map((item) => intake.keyOf(item)).join(' ') || undefined,
    saw,
    today,
    read,
    pasted,
    tokens,
  };
}
