import { decisionGround, groundsAbout, groundsQuotedIn, partsQuoted } from '../basis/grounds';
import { partGround } from '../draft/draft-parts';
import { withoutIdTags } from '../gherkin/id-tags';
import { scenarioName } from '../gherkin/parse-scenario';
import { decisionsOf, outcomeOf } from '../story/decisions';
import { notRejected } from '../story/item';
import { isUndecided, isUrgent, type Affected, type Option, type Question } from '../story/question';
import { bringForward } from '../story/resolve-question';
import { itemsOf } from '../story/story';
import { describeColumn } from '../tables/describe-column';
import { plainly, quoted } from '../text/plain-text';
import { plural } from '../text/plural';
import { wordsIn } from '../text/quotable-text';
import { citationIn, pictureNamed } from './citation';
import type { Intake } from './intake';
import { alike } from './memory';
import type { OfferedQuestion, Review } from './review';

const sentences = (...texts: (string | undefined)[]): string | undefined =>
  texts.flatMap((text) => text?.trim() || []).join(' ') || undefined;

/** The options of both, each once, with the recommendation that `offered` makes and the side that it names. */
function choicesOf(
  {
    options,
    recommended,
    reason = '',
    keeps,
  }: Pick<OfferedQuestion, 'options' | 'recommended' | 'reason' | 'keeps'>,
  earlier: Option[] = [],
): Pick<Question, 'options' | 'recommended'> {
  const all = [...earlier, ...options];
  const ours = options[(keeps ?? 0) - 1]?.text;
  const kept = all
    .filter(({ text }, at) => text.trim() && all.findIndex((one) => one.text === text) === at)
    .map((one): Option => (one.text === ours ? { ...one, keeps: true } : one));
  const option = kept.findIndex(({ text }) => text === options[(recommended ?? 0) - 1]?.text);
  return { options: kept, ...(option >= 0 && { recommended: { option, why: reason.trim() } }) };
}

/** The item that a question is about, and what that says if it is an answer or a column. */
function subjectOf({ story }: Intake, id: string | undefined): { about?: string; says?: string } {
  for (const table of notRejected(story.tables)) {
    const column = table.rules.find((rule) => rule.id === id);
    if (column) return { about: table.id, says: describeColumn(table, column) };
  }
  const item = notRejected(itemsOf(story)).find((candidate) => candidate.id === id);
  if (!item) return {};
  return { about: id, says: 'options' in item ? outcomeOf(item) : 'text' in item ? item.text : undefined };
}

function affectedBy(intake: Intake, { affects = [] }: OfferedQuestion, doubts: string[]): Affected[] {
  const locked = intake.sources.flatMap(({ excerpts }) => excerpts);
  return affects.flatMap(({ scenario: named, gherkin }): Affected | [] => {
    const found = locked.find(
      ({ scenario, text }) => scenario && (scenario === named || scenarioName(text) === named),
    );
    if (found?.story && found.scenario) {
      const { story, scenario, text } = found;
      return {
        story,
        scenario,
        name: scenarioName(text),
        gherkin: withoutIdTags(gherkin).trim() || undefined,
      };
    }
    doubts.push(`It names ${quoted(named)}, which is none of the locked scenarios that it was shown.`);
    return [];
  });
}

function questionOf(intake: Intake, offered: OfferedQuestion): Question {
  const { story, draft } = intake;
  const { text, why, countsAsAnswer, topic, quote = '', read, cost } = offered;
  const subject = subjectOf(intake, intake.idOf(offered.about));
  const parts = read ? [read] : partsQuoted(story, quote, 'questions');
  const doubts: string[] = [];
  const contradicts = (offered.contradicts ?? []).flatMap(({ source, quote: words }) => {
    const found = citationIn(intake.sources, source, words);
    if (!found)
      doubts.push(
        pictureNamed(intake.pictures, source)
          ? `It read ${quoted(words)} from the picture ${source}, which code cannot check.`
          : `Code did not find ${quoted(words)} in ${source || 'any source'}.`,
      );
    return found ?? [];
  });
  const affects = affectedBy(intake, offered, doubts);
  intake.notes.push(...doubts);
  const isClash = contradicts.length + affects.length > 0;
  // The passage is not used up by a question about its truth.
  const quotedParts = parts.map((part) => ({
    ...partGround(part),
    ...(isClash && { partly: true as const }),
  }));
  const named = subject.about ? groundsAbout(story, subject.about) : quotedParts;
  // A clash with an answer lasts as long as that answer does.
  const disputed = decisionsOf(story).find(({ id }) => isClash && id === subject.about);
  if (disputed) named.push({ ...decisionGround(disputed), partly: true });
  const basis = named.length > 0 ? named : groundsQuotedIn(story, text);
  const [span] = isClash ? draft.find(quote) : [];
  const isAnswer = story.questions.some(({ id }) => id === subject.about);
  const choices = choicesOf(isClash ? offered : { ...offered, keeps: undefined });
  return {
    ...intake.proposal(),
    basis: basis.length > 0 ? basis : undefined,
    text: text.trim(),
    why: sentences(why, ...doubts),
    ...choices,
    countsAsAnswer: countsAsAnswer.trim() || undefined,
    about: subject.about,
    topic: topic.trim().toLowerCase() || undefined,
    cost,
    suggested: (cost === 'low' && !isClash && choices.recommended !== undefined) || undefined,
    contradicts: contradicts.length > 0 ? contradicts : undefined,
    says: span && !isAnswer ? draft.quote(span) : isClash ? subject.says : undefined,
    affects: affects.length > 0 ? affects : undefined,
  };
}

/** The owner has had this clash before, or made that very decision with the source's words in view. */
function isSameClash(question: Question, other: Question): boolean {
  const sides = ({ contradicts = [], affects = [] }: Question): string[] => [
    ...contradicts.map(({ file, quote }) => `${file} ${plainly(quote)}`),
    ...affects.map(({ story, scenario }) => `${story} ${scenario}`),
  ];
  const isSeen = sides(question).every((side) => sides(other).includes(side));
  return isSeen && (other.id === question.about || [other.says, outcomeOf(other)].includes(question.says));
}

function repeatOf(intake: Intake, question: Question): Question | undefined {
  const { questions } = intake.story;
  // A clash with an answer has that answer's topic, and is no repeat of it.
  if (isUrgent(question)) return questions.find((other) => isSameClash(question, other));
  return questions.find(
    (other) =>
      (question.topic && other.topic === question.topic) ||
      (!intake.byRules && alike(other.text, question.text)),
  );
}

/** A question keeps its words and its options, since the owner may be looking at them. */
function addOptions(intake: Intake, target: Question, offered: OfferedQuestion): void {
  const before = target.options.length;
  // An answer that was given keeps the side that it had.
  const keeps = isUrgent(target) && isUndecided(target) ? offered.keeps : undefined;
  Object.assign(target, choicesOf({ ...offered, keeps }, target.options));
  const added = target.options.length - before;
  if (added > 0) intake.notes.push(`Added ${plural(added, 'option')} to ${quoted(target.text)}`);
}

export function takeQuestions(intake: Intake, review: Review): void {
  const { story, request } = intake;
  for (const offered of review.questions.filter(({ text }) => wordsIn(text).length > 0)) {
    const question = questionOf(intake, offered);
    const repeated = repeatOf(intake, question);
    const named = notRejected(story.questions).find(({ id }) => id === intake.idOf(offered.revises));
    const target = named ?? (repeated?.id === request.about ? repeated : undefined);
    const twin = story.questions.find(({ text }) => plainly(text) === plainly(question.text));
    if (target && !isUrgent(question)) addOptions(intake, target, offered);
    else if (!isUrgent(question) || repeated) intake.add('questions', question, repeated);
    else if (twin && isUndecided(twin)) {
      const { contradicts, says, affects } = question;
      bringForward(Object.assign(twin, { contradicts, says, affects }));
      addOptions(intake, twin, offered);
    } else intake.admit('questions', question);
  }
}

/** Why a source's word is not a decision yet. */
function reservationOf({ request }: Intake): string | undefined {
  if (request.approved) return 'The approval does not have this yet.';
  return request.byAgent ? 'An agent cited it, so a person confirms it.' : undefined;
}

/** What a source settles is not asked. The answer is the source's own words, so a model can put nothing into it. */
export function takeSettled(intake: Intake, review: Review): void {
  for (const { label, question: text, answer, source, quote, topic } of review.settled ?? []) {
    if (wordsIn(text).length === 0) continue;
    const citation = citationIn(intake.sources, source, quote);
    const picture = pictureNamed(intake.pictures, source);
    const reservation = reservationOf(intake);
    const reason = citation
      ? sentences(`${citation.file}:${citation.line} says so.`, reservation)
      : picture
        ? `It read this from the picture ${picture}, which code cannot check.`
        : `It cited ${source || 'a source'}, but code did not find ${quoted(quote)} there.`;
    if (!citation && !picture && reason) intake.notes.push(reason);
    const options = [{ text: citation?.quote ?? (answer.trim() || quote) }];
    const offered = { text, why: '', countsAsAnswer: '', topic, options, recommended: 1, reason };
    const question = questionOf(intake, { ...offered, cost: citation || picture ? 'low' : undefined });
    const repeated = repeatOf(intake, question);
    const isAnswerable = repeated && isUndecided(repeated) && !isUrgent(repeated);
    const standing = isAnswerable ? repeated : intake.add('questions', question, repeated);
    intake.label(label, standing);
    if (standing !== question && !isAnswerable) continue;
    const taken = isAnswerable ? repeated : question;
    // A question that a person wrote or reopened is theirs to answer.
    if (!citation || reservation || !taken.follows) {
      if (taken !== question) addOptions(intake, taken, offered);
      continue;
    }
    bringForward(taken);
    if (taken === question) Object.assign(taken, { cost: undefined, recommended: undefined });
    else intake.notes.push(`${citation.file} answers ${quoted(taken.text)}`);
    taken.state = 'accepted';
    taken.resolution = {
      kind: 'answered',
      text: citation.quote,
      ...intake.stamp,
      source: { kind: 'cited', ...citation },
      byPersona: true,
    };
  }
}
