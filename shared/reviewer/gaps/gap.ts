import type { DraftPart } from '../../draft/draft-parts';
import { stepsFrom, type Sketch } from '../../gherkin/sketch';
import { type Option } from '../../story/question';
import type { ClausePart, StatementList } from '../../story/story';
import { capitalised, inSentence, quoted } from '../../text/plain-text';
import { anyOf } from '../../text/words';
import { isSentence } from '../grammar';
import type { Source, Subject } from '../subject';

/** What an answer lets a persona propose. */
export interface Consequence {
  clause?: { part: ClausePart; text: string };
  statement?: { list: StatementList; text: string };
  scenario?: Sketch;
  /** A scenario's id, and the outcome to add to it. */
  tighten?: { scenario: string; outcome: string };
}

export type Reasoned = Consequence & { why: string; decision?: string; partly?: boolean };

/** Something that the story leaves open, as a question. */
export interface Gap {
  topic: string;
  text: string;
  why: string;
  options: Option[];
  countsAsAnswer: string;
  about?: string;
  /** The passage of the draft that asks it. */
  read?: DraftPart;
  /** The words themselves are open to two readings. Other gaps are only usual in such a story, and are rationed. */
  certain?: boolean;
  /** It is no longer worth asking, though an answer given earlier still counts. */
  filled?: boolean;
  settle(answer: string): Consequence;
}

export type GapFinder = (subject: Subject) => Gap | Gap[] | undefined;

/** Each option beside what follows from choosing it. */
export function choices(options: Record<string, string>): Option[] {
  return Object.entries(options).map(([text, consequence]) => ({
    text: capitalised(text),
    ...(consequence && { consequence }),
  }));
}

export function outcomeSteps(answer: string): string[] {
  return inSentence(answer)
    .split(/, and (?=(?:the|an?|they|it|no) )|\. (?=\p{Lu})/u)
    .map(inSentence);
}

export interface Mention extends Source {
  words: string;
  groups: string[];
}

export function mentions(sources: Source[], pattern: RegExp): Mention[] {
  return sources.flatMap((source) => {
    const [words, ...groups] = pattern.exec(source.text) ?? [];
    return words === undefined ? [] : { ...source, words, groups: groups.map((group = '') => group) };
  });
}

export function says({ text }: Source): string {
  return `The story says ${quoted(inSentence(text))}`;
}

/** An answer that is a sentence stands alone; "5 MB" needs the label in front. */
export function asStatement(label: string, list: StatementList = 'claims'): Gap['settle'] {
  return (answer) => ({
    statement: { list, text: capitalised(isSentence(answer) ? answer : `${label}: ${answer}`) },
  });
}

/** The answer says what happens in a situation. That is a claim and, if it reads as a step, a scenario. */
export function asOutcome(
  situation: string,
  steps: { given?: string; when?: string } = { when: situation },
): Gap['settle'] {
  return (answer) => {
    const outcome = inSentence(answer);
    if (!isSentence(answer)) return { statement: { list: 'claims', text: `When ${situation}: ${outcome}` } };
    const then = outcomeSteps(answer);
    const name = capitalised(situation);
    return {
      statement: { list: 'claims', text: `When ${situation}, ${outcome}` },
      scenario: steps.when
        ? { name, steps: stepsFrom({ given: [steps.given], when: [steps.when], then }) }
        : undefined,
    };
  };
}

/** The same, for a state in which the story's own action is taken. */
export function asOutcomeIn(state: string, { action }: Subject): Gap['settle'] {
  return asOutcome(state, { given: state, when: action });
}

/** A gap that certain words suggest, unless others show that it was thought of. */
export function whenSaid(
  words: RegExp,
  unless: string,
  gap: (found: Mention, subject: Subject) => Omit<Gap, 'about'> | undefined,
): GapFinder {
  const covered = anyOf(unless);
  return (subject) => {
    const [found] = mentions(subject.sources, words);
    const asked = found && gap(found, subject);
    return (
      asked && {
        ...asked,
        about: found.about,
        filled: (asked.filled ?? subject.isWorked) || covered.test(subject.said),
      }
    );
  };
}
