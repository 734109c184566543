import { keywordOf } from '../../shared/gherkin/keywords';
import { parseScenario } from '../../shared/gherkin/parse-scenario';
import type { Phase } from '../../shared/gherkin/phases';
import { titleLine } from '../../shared/gherkin/print';
import { oneLine } from '../../shared/markdown/print';
import { clauseOf } from '../../shared/story/clause';
import { accepted } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { termsOf } from '../sources/terms';

const BARE_CHOICE = /^(yes|no)\b[\s,.:;!–—-]*/i;

const unpunctuated = (text: string): string => oneLine(text).replace(/[.?!]+$/, '');
const lowered = (text: string): string =>
  text.replace(/^\p{Lu}(?=\p{Ll}| )/u, (first) => (first === 'I' ? first : first.toLowerCase()));

/** An answer can be read without its question if it repeats what was asked. */
export function standsAlone(question: string, answer: string): boolean {
  const said = new Set(termsOf(answer));
  return !BARE_CHOICE.test(answer) && termsOf(question).every((term) => said.has(term));
}

/** The case that a question names, as in “What happens when the card is declined?” */
function situationIn(question: string): string | undefined {
  const text = unpunctuated(question);
  return (/^(?:if|when)\s+([^,]+),/i.exec(text) ?? /\s(?:if|when|once)\s+([^,:]+)/i.exec(text))?.[1];
}

/** The Given and When steps of a plain scenario. */
function setUpOf(gherkin: string | undefined, language: string): string[] | undefined {
  const { scenario } = gherkin ? parseScenario(gherkin, language) : {};
  if (!scenario || scenario.examples.length > 0) return undefined;
  const outcome = scenario.steps.find(({ keywordType }) => keywordType === 'Outcome');
  const [first] = scenario.steps;
  if (!first || !outcome || outcome === first) return undefined;
  return gherkin?.split('\n').slice(first.location.line - 2, outcome.location.line - 2);
}

/** The When step that the story's scenarios use most. */
function usualAction({ scenarios, language }: Story): string | undefined {
  const actions = accepted(scenarios).flatMap(({ gherkin }) => {
    const { steps = [], examples = [] } = parseScenario(gherkin, language).scenario ?? {};
    const action = steps.find(({ keywordType }) => keywordType === 'Action');
    return action && examples.length === 0 && !action.dataTable && !action.docString ? action.text : [];
  });
  const uses = (action: string): number => actions.filter((other) => other === action).length;
  return [...actions].sort((a, b) => uses(b) - uses(a))[0];
}

/** A first wording of the scenario that an answer implies, made from nothing but the words at hand. */
export function followingScenario(story: Story, question: string, answer: string, related?: string): string {
  const step = (phase: Phase, text: string): string => `  ${keywordOf(story.language, phase)}${text}`;
  const { actor, capability } = clauseOf(story);
  const stated = unpunctuated(answer).replace(BARE_CHOICE, '');
  const outcome = stated || `the answer to "${oneLine(question)}" is "${unpunctuated(answer)}"`;
  const situation = situationIn(question);
  const wish = capability?.match(/^to (?:be able to )?(.*)/i)?.[1];
  const attempt = actor && wish ? `the ${actor.replace(/^(an?|the) /i, '')} tries to ${wish}` : undefined;
  const action = usualAction(story) ?? attempt;
  const setUp = setUpOf(related, story.language) ?? [
    ...(situation && action ? [step('given', situation)] : []),
    step('when', action ?? situation ?? lowered(unpunctuated(question))),
  ];
  const name = stated || `${unpunctuated(question)}: ${lowered(unpunctuated(answer))}`;
  const heading = titleLine(story.language, 'scenario', name.charAt(0).toUpperCase() + name.slice(1));
  return [heading, ...setUp, step('then', lowered(outcome))].join('\n');
}
