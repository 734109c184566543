import { Present } from '../basis/changes';
import { readDraft } from '../draft/read-draft';
import type { Review } from '../personas/review';
import { partAnswered } from '../story/clause-answers';
import { isInPlace } from '../story/decisions';
import { accepted, BUILT_IN } from '../story/item';
import type { Persona } from '../story/personas';
import { isOpen, isPutOff, type Question } from '../story/question';
import { itemsOf } from '../story/story';
import { quoted } from '../text/plain-text';
import { sharedStems, stemsOf } from '../text/words';
import { type Consequence, type Gap, type Reasoned } from './gaps/gap';
import { isSentence } from './grammar';
import type { Subject } from './subject';

const AT_A_TIME = 3;

// What a person asked is the Business Analyst's to follow up.
function askedBy({ origin }: Question): Persona {
  return origin.kind === 'proposed' ? origin.persona : 'ba';
}

/** A few at a time, and none twice. */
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
  const asked = fresh.slice(0, Math.max(0, AT_A_TIME - own.filter(isOpen).length));
  return {
    questions: asked.map(({ filled: _filled, settle: _settle, ...question }) => question),
    waiting: fresh.length - asked.length,
  };
}

/** What the answers to this persona's questions lead to. */
export function consequencesOf(gaps: Gap[], { story, reading }: Subject, persona: Persona): Reasoned[] {
  // What a person accepted for an earlier answer is settled first, or its twin would stand beside it.
  const present = new Present(story);
  const changes = accepted(itemsOf(story)).flatMap((item) => present.changesUnder(item));
  const waiting = new Set(changes.flatMap(({ was }) => (was.on === 'decision' ? was.id : [])));
  return story.questions.flatMap((question): Reasoned | Reasoned[] => {
    const { id: decision, resolution, origin, topic, state } = question;
    if (resolution?.kind !== 'answered' || state === 'rejected' || askedBy(question) !== persona) return [];
    // The draft's own answer is exported with its question, which holds its condition.
    if (resolution.source?.kind === 'stated') return [];
    if (isInPlace(question) || waiting.has(decision)) return [];
    const answer = resolution.text.replace(/\s+/g, ' ').trim();
    const why = `From the answer ${quoted(answer)} to ${quoted(question.text)}`;
    if (isPutOff(answer)) return [];
    const clause = partAnswered(question, story.language);
    if (clause) return { clause: { part: clause.part, text: clause.text }, why, decision };
    const { scenarios } = readDraft(resolution.text, reading.language);
    if (scenarios.length > 0) return scenarios.map((scenario) => ({ scenario, why, decision }));
    if (
      /^(?:n\/a|none|no idea|not sure|tbd|unknown|(?:I |we )?(?:do not|don['’]t) (?:know|care)|(?:it )?(?:does not|doesn['’]t) matter|not applicable)\W*$/i.test(
        answer,
      )
    )
      return [];
    const isOwn = origin.kind === 'proposed' && origin.reviewer === BUILT_IN;
    // Where no rule knows the question, as in an older story, the answer stands as a decision by itself.
    const gap = isOwn ? gaps.find((candidate) => candidate.topic === topic) : undefined;
    const bare = isSentence(answer) && !isOwn ? { statement: { list: 'claims' as const, text: answer } } : {};
    const consequence: Consequence = gap?.settle(answer) ?? bare;
    // “It is refused” is no rule without the question that it answers.
    const isBare = consequence.statement?.text === answer;
    const partly = isBare && sharedStems(stemsOf(question.text), stemsOf(answer)) < 2;
    return { ...consequence, why, decision, partly };
  });
}
