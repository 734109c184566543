import { stepsFrom, type SketchStep } from '../gherkin/sketch';
import { outsideQuotes } from './passages';
import { stepText } from './split-steps';

const CONDITION = /(?:^|(?<=[,，、] ?)(?:and )?)(while|where|when|if) /gi;
const STRESSED_CONDITION = /(?:\bAND )?\b(WHILE|WHERE|WHEN|IF) /g;
// Where the conditions end and the system is named, the surest sign first.
const RESPONSES = [/\bTHEN\b,? ?/g, /(?<! and) then,? /gi, /(?=\bTHE )/g, /[,，、] ?/g, / (?=the )/gi];

function piecesOf(text: string): string[] {
  const cuts = [...outsideQuotes(text).matchAll(/ AND /g)].map(({ index }) => index);
  return [-5, ...cuts].map((cut, at) => stepText(text.slice(cut + 5, cuts[at])).replace(/^THE /, 'the '));
}

/** An EARS requirement as steps in its own words. One that always holds is a Then alone. */
export function earsSteps(text: string): SketchStep[] {
  const head = outsideQuotes(text).split(/\bshall\b/i)[0] ?? '';
  if (/^the /i.test(text)) return stepsFrom({ then: piecesOf(text.replace(/^the /i, 'the ')) });
  const response = RESPONSES.map((pattern) =>
    [...head.matchAll(pattern)].filter(({ index }) => head.slice(0, index).trim().includes(' ')).at(-1),
  ).find(Boolean);
  if (!response) return [];
  const before = head.slice(0, response.index);
  const openings = [...before.matchAll(CONDITION), ...before.matchAll(STRESSED_CONDITION)]
    .sort((a, b) => a.index - b.index)
    .filter(
      ({ index }, at, all) => at === 0 || index >= (all[at - 1]?.index ?? 0) + (all[at - 1]?.[0].length ?? 0),
    );
  const conditions = openings.map(({ 0: opening, 1: word = '', index }, at) => ({
    word: word.toLowerCase(),
    texts: piecesOf(text.slice(index + opening.length, openings[at + 1]?.index ?? response.index)),
  }));
  // Beside a When, an If is a state. Alone, it is the event.
  const event = conditions.some(({ word }) => word === 'when') ? 'when' : 'if';
  return stepsFrom({
    given: conditions.flatMap(({ word, texts }) => (word === event ? [] : texts)),
    when: conditions.flatMap(({ word, texts }) => (word === event ? texts : [])),
    then: piecesOf(text.slice(response.index + response[0].length)),
  });
}
