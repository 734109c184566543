import { answerInForce, decides, positionOf, type Answer } from '../../shared/briefs/answer';
import type { Brief } from '../../shared/briefs/brief';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { BUILT_IN, type Origin } from '../../shared/story/item';
import type { Scenario, Story } from '../../shared/story/story';
import { emptyColumn, fillColumn } from './column-answer';
import { derivedId } from './derived-id';
import { followingScenario, statementOf } from './following-scenario';
import { takingOf, type Taking } from './taking';

/** Takes back what a replaced answer added, but for what a person has accepted or reworded since. */
function retract({ story, brief, answer, id, gherkin, target }: Taking): string[] {
  const earlier = story.scenarios.find((scenario) => scenario.id === id('earlier'));
  if (earlier && target && target.gherkin === gherkin) {
    Object.assign(target, { gherkin: earlier.gherkin, origin: earlier.origin });
    story.scenarios = story.scenarios.filter((scenario) => scenario !== earlier);
  }
  story.scenarios = story.scenarios.filter((each) => each.id !== id('scenario') || each.state === 'accepted');
  const isUsed = story.scenarios.some(({ claim }) => claim === id('claim'));
  const asWritten = statementOf(brief.question, answer.text);
  story.claims = story.claims.filter(
    (claim) => claim.id !== id('claim') || claim.text !== asWritten || isUsed,
  );
  const kept = story.scenarios.find((scenario) => scenario.id === id('scenario'));
  return kept ? [`Check “${scenarioName(kept.gherkin)}”: it was accepted for the earlier answer.`] : [];
}

/** Every decision ends up as a closed question, where later triage finds it. */
function closeQuestion({ story, brief, answer, origin }: Taking, column: boolean): void {
  const { kind, text, by, at, why, citation } = answer;
  const id = brief.about?.kind === 'question' ? brief.about.id : derivedId(brief.id, 'question');
  let question = story.questions.find((candidate) => candidate.id === id);
  // A table keeps the reason for a column that was closed without an outcome.
  if (kind === 'withdrawn' || (column && kind !== 'answered')) {
    if (brief.about?.kind !== 'question')
      story.questions = story.questions.filter((each) => each !== question);
    return;
  }
  if (!question) {
    const asked: Origin = { kind: 'answered', by: brief.by, at: brief.at };
    const options = brief.options.map((option) => ({ text: option.text, consequence: option.consequence }));
    const about = brief.about?.kind === 'scenario' ? brief.about.id : undefined;
    story.questions.push(
      (question = { id, state: 'accepted', origin: asked, text: brief.question, options, about }),
    );
  }
  question.state = 'accepted';
  question.resolution = { kind, text, by, at, why, source: citation && origin };
}

function reword({ story, brief, answer, origin, id }: Taking, target: Scenario, gherkin: string): string[] {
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

function propose({ story, brief, answer, origin, id, gherkin, target }: Taking, approved: boolean): string[] {
  // In an approved story a person's answer is accepted at once, which is what opens the amendment.
  const state = approved && !answer.citation ? 'accepted' : 'proposed';
  const claim = story.claims.find((candidate) => candidate.id === id('claim'));
  if (claim?.state === 'proposed') Object.assign(claim, { state, origin });
  if (claim) return [];
  story.claims.push({ id: id('claim'), state, origin, text: statementOf(brief.question, answer.text) });
  const question = story.questions.find((candidate) => candidate.id === brief.about?.id);
  const related = target ?? story.scenarios.find((scenario) => scenario.id === question?.about);
  const text = gherkin ?? followingScenario(story, brief.question, answer.text, related?.gherkin);
  const reviewer = gherkin ? brief.draftedBy : BUILT_IN;
  const why = `It follows from the answer to “${brief.question}”`;
  story.scenarios.push({
    id: id('scenario'),
    state: 'proposed',
    origin: reviewer ? { kind: 'proposed', persona: 'tester', reviewer, why } : origin,
    claim: id('claim'),
    gherkin: text,
  });
  return [`The scenario “${scenarioName(text)}” is proposed.`];
}

function apply(taking: Taking, approved: boolean): string[] {
  const { brief, answer, gherkin, target } = taking;
  const column =
    brief.about?.kind === 'column' && answer.kind !== 'withdrawn'
      ? fillColumn(taking, brief.about.id, answer.kind)
      : undefined;
  closeQuestion(taking, Boolean(column?.filled));
  if (answer.kind === 'withdrawn') return [];
  if (column?.filled) return column.effects;
  const effects = column?.effects ?? [
    decides(answer) ? 'The question is closed.' : 'The question is deferred.',
  ];
  if (answer.kind !== 'answered' || column) return effects;
  if (target && gherkin) return reword(taking, target, gherkin);
  const keepsIt = target && answer.option && brief.options.some((option) => option.gherkin);
  if (keepsIt) return [`“${scenarioName(target.gherkin)}” keeps its wording.`];
  return [...effects, ...propose(taking, approved)];
}

/**
 * Changes the working story in place so that it follows the answer in force, and says what that did.
 * It never touches an approval or a feature file, and it changes nothing while the answers disagree.
 */
export function followAnswers(story: Story, brief: Brief, answers: Answer[], approved: boolean): string[] {
  const inForce = answerInForce(answers);
  if (!inForce) return ['The answers disagree, so the story is unchanged until the owner settles it.'];
  if (brief.about?.kind === 'column') {
    for (const answer of answers.filter((other) => other !== inForce))
      emptyColumn(takingOf(story, brief, answer), brief.about.id);
  }
  const replaced = answers.filter((answer) => positionOf(answer) !== positionOf(inForce));
  const warnings = replaced.flatMap((answer) => retract(takingOf(story, brief, answer)));
  return [...new Set([...apply(takingOf(story, brief, inForce), approved), ...warnings])];
}
