import { decisionGround, scenarioGround } from '../../shared/basis/grounds';
import { answerInForce, decides, positionOf, type Answer } from '../../shared/briefs/answer';
import type { Brief } from '../../shared/briefs/brief';
import { PROPOSAL_OPTIONS } from '../../shared/briefs/request';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { oneLine } from '../../shared/markdown/print';
import { lessBackgrounds } from '../../shared/story/backgrounds';
import { isInPlace } from '../../shared/story/decisions';
import { BUILT_IN, type Ground, type Origin } from '../../shared/story/item';
import type { Question } from '../../shared/story/question';
import type { Scenario, Story } from '../../shared/story/story';
import { questionIdOf, answerToApply, type AnswerToApply } from './answer-to-apply';
import { emptyColumn, fillColumn } from './column-answer';
import { derivedId } from './derived-id';
import { followingScenario, standsAlone } from './following-scenario';

/** Puts back the wording that a replaced answer took from a scenario, unless somebody has reworded it since. */
function undoRewording({ story, id, gherkin, target }: AnswerToApply): void {
  const earlier = story.scenarios.find((scenario) => scenario.id === id('earlier'));
  if (!earlier || !target || target.gherkin !== gherkin) return;
  Object.assign(target, { gherkin: earlier.gherkin, origin: earlier.origin });
  story.scenarios = story.scenarios.filter((scenario) => scenario !== earlier);
}

/** Every decision ends up as a closed question. `place` is the column or the scenario that the answer went into. */
function closeQuestion(
  { story, brief, answer, origin }: AnswerToApply,
  place?: Ground,
): Question | undefined {
  const { kind, text, by, at, why, citation } = answer;
  const id = questionIdOf(brief);
  let question = story.questions.find((candidate) => candidate.id === id);
  // A table keeps the reason for a column that a person closed without an outcome.
  if (kind === 'withdrawn' || (place?.on === 'column' && kind !== 'answered' && !citation)) {
    if (brief.about?.kind !== 'question')
      story.questions = story.questions.filter((each) => each !== question);
    return undefined;
  }
  if (!question) {
    const asked: Origin = { kind: 'answered', by: brief.by, at: brief.at };
    const options = brief.options.map((option) => ({ text: option.text, consequence: option.consequence }));
    const about = brief.about?.kind === 'scenario' ? brief.about.id : undefined;
    story.questions.push(
      (question = { id, state: 'accepted', origin: asked, text: brief.question, options, about }),
    );
  }
  if (place ?? isInPlace(question))
    Object.assign(question, { basis: place && [place], follows: place && true });
  const resolution = { kind, text, by, at, why, source: citation && origin };
  return Object.assign(question, { state: 'accepted', decided: undefined, resolution });
}

function reword(
  { story, brief, answer, origin, id }: AnswerToApply,
  target: Scenario,
  gherkin: string,
): string[] {
  const name = scenarioName(target.gherkin);
  if (target.gherkin === gherkin) return [];
  const revision = { origin, claim: target.claim, gherkin, revises: target.id };
  if (answer.citation || derivedId(target.gherkin) !== brief.basis) {
    if (!story.scenarios.some((scenario) => scenario.id === id('scenario')))
      story.scenarios.push({ id: id('scenario'), state: 'proposed', ...revision });
    return [
      `New wording for “${name}” is proposed${answer.citation ? '' : ', since it was edited meanwhile'}.`,
    ];
  }
  const decided = { by: answer.by, at: answer.at, why: 'Replaced by other wording' };
  const earlier = { ...revision, gherkin: target.gherkin, origin: target.origin, decided };
  story.scenarios = story.scenarios.filter((each) => each.id !== id('scenario') && each.id !== id('earlier'));
  story.scenarios.push({ id: id('earlier'), state: 'rejected', ...earlier });
  Object.assign(target, { gherkin, origin, doingNothing: undefined });
  return [`“${name}” is reworded.`];
}

function propose(
  { story, brief, answer, origin, id, gherkin, target }: AnswerToApply,
  question: Question,
): string[] {
  const source = { state: 'proposed' as const, basis: [decisionGround(question)], follows: true as const };
  if (story.scenarios.some((scenario) => scenario.id === id('scenario'))) return [];
  // Most answers need their question, and are exported with it.
  const claim = standsAlone(brief.question, answer.text) ? id('claim') : undefined;
  if (claim) story.claims.push({ id: claim, ...source, origin, text: oneLine(answer.text) });
  const related = target ?? story.scenarios.find((scenario) => scenario.id === question.about);
  const text = gherkin ?? followingScenario(story, brief.question, answer.text, related?.gherkin);
  const reviewer = gherkin ? brief.draftedBy : BUILT_IN;
  const why = `It follows from the answer to “${brief.question}”`;
  story.scenarios.push({
    id: id('scenario'),
    ...source,
    origin: reviewer ? { kind: 'proposed', persona: 'tester', reviewer, why } : origin,
    claim,
    gherkin: lessBackgrounds(story, text),
  });
  return [`The scenario “${scenarioName(text)}” is proposed.`];
}

/** An answer that chooses between a scenario's wordings is said by that scenario. */
function applyToScenario(applying: AnswerToApply, target: Scenario): string[] {
  const { gherkin, story, id } = applying;
  const effects = gherkin
    ? reword(applying, target, gherkin)
    : [`“${scenarioName(target.gherkin)}” keeps its wording.`];
  const isSaid = !gherkin || target.gherkin === gherkin;
  const question = closeQuestion(applying, isSaid ? scenarioGround(target) : undefined);
  const revision = story.scenarios.find((scenario) => scenario.id === id('scenario'));
  if (question && revision?.state === 'proposed')
    Object.assign(revision, { basis: [decisionGround(question)], follows: true });
  return effects;
}

/** A person who chooses a new scenario has read it, so it needs no second acceptance. It says their answer. */
function addScenario(applying: AnswerToApply, gherkin: string): string[] {
  const { story, origin, id, target } = applying;
  let scenario = story.scenarios.find((each) => each.id === id('scenario'));
  if (!scenario) {
    const claim = target?.claim;
    scenario = {
      id: id('scenario'),
      state: 'accepted',
      origin,
      claim,
      gherkin: lessBackgrounds(story, gherkin),
    };
    story.scenarios.push(scenario);
  }
  // A source may have proposed it before, or an earlier answer left it out.
  Object.assign(scenario, {
    state: 'accepted',
    origin,
    basis: undefined,
    follows: undefined,
    decided: undefined,
  });
  closeQuestion(applying, scenarioGround(scenario));
  return [`The scenario “${scenarioName(scenario.gherkin)}” is added.`];
}

/** Rejects what a replaced answer added. It stays in the story with any edits, and returns if that answer does. */
function undoAdding({ story, id, gherkin }: AnswerToApply, { by, at }: Answer): string[] {
  const added = story.scenarios.find((each) => each.id === id('scenario') && each.state === 'accepted');
  if (!added || !gherkin) return [];
  Object.assign(added, { state: 'rejected', decided: { by, at, why: 'The brief was answered otherwise' } });
  return [`The scenario “${scenarioName(added.gherkin)}” is taken out again.`];
}

/** Declining a scenario says nothing about the case, so the specification gains no decision. */
function leaveOut(applying: AnswerToApply): string[] {
  closeQuestion({ ...applying, answer: { ...applying.answer, kind: 'withdrawn' } });
  return ['The scenario is left out.'];
}

function apply(applying: AnswerToApply): string[] {
  const { brief, answer, target, gherkin } = applying;
  if (brief.adds && gherkin && !answer.citation) return addScenario(applying, gherkin);
  if (brief.adds && answer.option && answer.text === PROPOSAL_OPTIONS.scenario[1]) return leaveOut(applying);
  if (
    target &&
    !brief.adds &&
    answer.kind === 'answered' &&
    answer.option &&
    brief.options.some((option) => option.gherkin)
  )
    return applyToScenario(applying, target);
  const column =
    brief.about?.kind === 'column' && answer.kind !== 'withdrawn'
      ? fillColumn(applying, brief.about.id, answer.kind)
      : undefined;
  const question = closeQuestion(applying, column?.filled);
  if (column ?? !question) return column?.effects ?? [];
  const closed = decides(answer) ? 'The question is closed.' : 'The question is deferred.';
  return [closed, ...(question && answer.kind === 'answered' ? propose(applying, question) : [])];
}

/**
 * Changes the working story in place so that it follows the answer in force, and says what that did.
 * It never touches an approval or a feature file, and it changes nothing while the answers disagree.
 */
export function followAnswers(story: Story, brief: Brief, answers: Answer[]): string[] {
  const inForce = answerInForce(answers);
  if (!inForce) return ['The answers disagree, so the story is unchanged until the owner settles it.'];
  if (brief.about?.kind === 'column') {
    for (const answer of answers.filter((other) => other !== inForce))
      emptyColumn(answerToApply(story, brief, answer), brief.about.id);
  }
  const replaced = answers.filter((answer) => positionOf(answer) !== positionOf(inForce));
  const undone = replaced.flatMap((answer) => {
    const earlier = answerToApply(story, brief, answer);
    undoRewording(earlier);
    return brief.adds ? undoAdding(earlier, inForce) : [];
  });
  return [...undone, ...apply(answerToApply(story, brief, inForce))];
}
