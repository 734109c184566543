import { earsSteps } from '../draft/ears-steps';
import { outsideQuotes } from '../draft/passages';
import { stepsFrom, type Sketch } from '../gherkin/sketch';
import { earsSentences } from '../import/ears';
import { inSentence } from '../text/plain-text';
import { isSentence, thirdPerson } from './grammar';

// "The pump shall stop" is a demand; a step says "the pump stops".
function asFact(outcome: string): string {
  return outcome.replace(
    /^((?:the|an?) [\w -]*?[^s\s]) (?:shall|must|should|will) (not )?(?!\w+ly\b|only|never|also)([a-z]+)\b(?!.* and )/i,
    (_all, subject: string, not: string | undefined, verb: string) => {
      if (!not) return `${subject} ${thirdPerson(verb)}`;
      return verb === 'be' ? `${subject} is not` : `${subject} does not ${verb}`;
    },
  );
}

function partsOf(rule: string): { state?: string; event: string; outcome: string } | undefined {
  const bare = outsideQuotes(rule);
  const front =
    /^(?:(?:while|where) ([^,]+), )?(?:when|whenever|if|once|while) ([^,]+?)(?:(?<! and),? then|,) /di.exec(
      bare,
    );
  const text = (group: number, found: RegExpExecArray): string | undefined => {
    const place = found.indices?.[group];
    return place && rule.slice(...place);
  };
  if (front)
    return { state: text(1, front), event: text(2, front) ?? '', outcome: rule.slice(front[0].length) };
  const back =
    /^(.+?)(?<! only| even| except|,| and| or),? (?:when|whenever|if|once|as soon as) ([^,]+)$/di.exec(bare);
  return back ? { outcome: text(1, back) ?? '', event: text(2, back) ?? '' } : undefined;
}

/** The scenario that a rule such as "If the card is declined, the order stays unpaid" all but spells out. */
export function scenarioFromRule(rule: string): Sketch | undefined {
  const sentence = inSentence(rule);
  const parts = /[.;] /.test(outsideQuotes(sentence)) ? undefined : partsOf(sentence);
  if (!parts || !isSentence(parts.outcome) || !parts.event.includes(' ')) return undefined;
  // "Can" and "only" grant or limit something, and name no outcome.
  if (/\b(?:can|may|only)\b|^(?:or|and|we|you) /i.test(outsideQuotes(parts.outcome))) return undefined;
  return { steps: stepsFrom({ given: [parts.state], when: [parts.event], then: [asFact(parts.outcome)] }) };
}

/** For a requirement that the draft does not spell out as steps, such as one that always holds. */
export function scenarioFromEars(rule: string): Sketch | undefined {
  const [sentence] = earsSentences(rule);
  const steps = sentence ? earsSteps(sentence.text) : [];
  return steps.length > 0 ? { steps } : undefined;
}
