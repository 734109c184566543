import { quoted } from '../checks/plain-text';
import type { Review } from '../personas/review';
import { BUILT_IN, type Persona } from '../story/item';
import { isOpen, type Question } from '../story/question';
import { PUT_OFF, type Gap, type Reasoned } from './gaps/gap';
import { isSentence } from './grammar';
import { readDraft } from './read-draft';
import type { Subject } from './subject';

const AT_A_TIME = 3;
/** Once a persona has asked this many, it asks only about words that are open to two readings. */
const ENOUGH = 5;

// What a person asked is the Business Analyst's to follow up.
function askedBy({ origin }: Question): Persona {
  return origin.kind === 'proposed' ? origin.persona : 'ba';
}

/** A few at a time, and few in all, so that the rounds end. */
export function nextQuestions(
  gaps: Gap[],
  { story }: Subject,
  persona: Persona,
): { questions: Review['questions']; waiting: number } {
  const own = story.questions.filter(
    (question) => question.origin.kind === 'proposed' && askedBy(question) === persona,
  );
  const topics = new Set(story.questions.map(({ topic }) => topic));
  const fresh = gaps.filter(({ topic, filled }) => !filled && !topics.has(topic) && topics.add(topic));
  const certain = fresh.filter((gap) => gap.certain);
  const usual = fresh
    .filter((gap) => !gap.certain)
    .slice(0, Math.max(0, ENOUGH - own.length - certain.length));
  const asked = [...certain, ...usual].slice(0, Math.max(0, AT_A_TIME - own.filter(isOpen).length));
  return {
    questions: asked.map(({ certain: _certain, filled: _filled, settle: _settle, ...question }) => question),
    waiting: certain.length + usual.length - asked.length,
  };
}

/** What the answers to this persona's questions lead to. */
export function consequencesOf(gaps: Gap[], { story, reading }: Subject, persona: Persona): Reasoned[] {
  return story.questions.flatMap((question): Reasoned | Reasoned[] => {
    const { resolution, origin, topic, state } = question;
    if (resolution?.kind !== 'answered' || state === 'rejected' || askedBy(question) !== persona) return [];
    const answer = resolution.text.replace(/\s+/g, ' ').trim();
    const why = `From the answer ${quoted(answer)} to ${quoted(question.text)}`;
    if (Object.values(PUT_OFF).some(({ text }) => text === answer)) return [];
    const { scenarios } = readDraft(resolution.text, reading.language);
    if (scenarios.length > 0) return scenarios.map((scenario) => ({ scenario, why }));
    if (
      /^(?:n\/a|none|no idea|not sure|tbd|unknown|(?:I |we )?(?:do not|don['’]t) (?:know|care)|(?:it )?(?:does not|doesn['’]t) matter|not applicable)\W*$/i.test(
        answer,
      )
    )
      return [];
    if (origin.kind !== 'proposed' || origin.reviewer !== BUILT_IN)
      return isSentence(answer) ? { statement: { list: 'claims' as const, text: answer }, why } : [];
    const gap = gaps.find((candidate) => candidate.topic === topic);
    return gap ? { ...gap.settle(answer), why } : [];
  });
}
