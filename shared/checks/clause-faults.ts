import { findClause, type Clause, type FoundClause } from '../story/read-clause';
import type { StoryKind } from '../story/ticket';
import { lineAt, quoted, trimOf } from '../text/plain-text';
import { stem, stemsOf, wordSet } from '../text/words';
import type { Fault } from './finding';
import { VAGUE_FIXES, vagueWords, type VagueWord } from './vague-words';
import { wantsIn } from './wants';

const ANYBODY =
  /^(?:(?:end|normal|regular|typical|generic|general|system|app|application)[ -]?)?(?:user|person|people|stakeholder|someone|somebody|anyone|everyone|actor|individual)s?$/i;
const MACHINE = /^(?:system|application|app|product|software|server|database|platform|website|backend)$/i;

function actorVagueness(actor: string): 'anybody' | 'machine' | undefined {
  if (ANYBODY.test(actor)) return 'anybody';
  return MACHINE.test(actor) ? 'machine' : undefined;
}

// Words that a benefit can add to the want without saying anything new.
const FILLER = new Set(
  [
    ...wordSet(`
      use get see view look know done happen work exist available possible feature function functionality option thing
      system application app easy easily easier better good improve successfully all need want whenever them like
      shown display visible there allow let make sure user experience happy`),
  ].map(stem),
);

function isCircular({ actor, capability, benefit }: Clause): boolean {
  if (!capability || !benefit) return false;
  const said = stemsOf(`${actor} ${capability}`);
  return [...stemsOf(benefit)].every((word) => said.has(word) || FILLER.has(word));
}

/** What the clause's own line holds besides the clause. Criteria that follow it are welcome. */
function surplusOf(draft: string, { start, end }: FoundClause): string | undefined {
  const clause = draft.slice(start, end);
  const aside =
    /\([^()]{4,}\)|\[[^[\]]{4,}\](?!\()|(?:\s[-–—]{1,2}|;|(?<!\b(?:e\.?g|i\.?e|etc|vs|incl|approx)|\.)\.(?= (?!so )[a-z]))\s\S.{3,}/.exec(
      clause,
    )?.[0];
  // An abbreviation in brackets is part of a name.
  if (aside && !/^\([A-Z\d]+s?\)$/.test(aside)) return trimOf(aside, ' -–—;.');
  const rest = trimOf(/^.*/.exec(draft.slice(end))?.[0] ?? '', ' \t.!?"”*_|');
  return /\p{L}{2}/u.test(rest) && !/^(?:given|when|scenario|acceptance|AC)\b/i.test(rest) ? rest : undefined;
}

/** Vague words in what must be built. A benefit may stay broad, since no scenario has to meet it. */
export function vagueInDraft(draft: string): VagueWord[] {
  const benefit = findClause(draft)?.clause.benefit;
  return vagueWords(benefit ? draft.replace(benefit, ' '.repeat(benefit.length)) : draft);
}

export function vagueFault({ word, kind }: VagueWord, line?: number): Fault {
  const message = `${quoted(word)} means something else to each reader, so no test can hold the product to it.`;
  return { check: 'vague-word', message, fix: VAGUE_FIXES[kind], line, cause: word.toLowerCase() };
}

/** The faults of one story's wording. `clause` is the draft's, with any parts that somebody has put right. */
export function clauseFaults(draft: string, clause: Clause, kind?: StoryKind): Fault[] {
  const { actor, capability, benefit } = clause;
  if (!draft.trim() && !actor && !capability) return [];
  const found = findClause(draft);
  const english = (found?.language ?? 'en') === 'en';
  const faults: Fault[] = [];
  const add = (check: Fault['check'], cause: string, message: string, fix: string): void => {
    faults.push({ check, cause, message, fix, line: lineAt(draft, found?.start ?? 0) });
  };

  if (!kind && (!actor || !capability)) {
    const lacks = [!actor && 'who it is for', !capability && 'what they want'].filter(Boolean).join(' or ');
    add(
      'not-well-formed',
      lacks,
      `The story does not say ${lacks}.`,
      'Write it as “As a …, I want …, so that …”.',
    );
  }
  if (!kind && capability && !benefit)
    add(
      'missing-benefit',
      '',
      'The story does not say why it matters.',
      'Add “so that …” with what changes for them.',
    );
  if (benefit && isCircular(clause)) {
    const fix = 'Say what they gain, in words that could turn out to be false.';
    add('circular-benefit', benefit, `${quoted(benefit)} adds nothing to the want.`, fix);
  }
  const vagueness = actorVagueness(actor ?? '');
  if (actor && vagueness) {
    const reason = vagueness === 'anybody' ? 'could be anybody' : 'is not somebody who gains from it';
    add(
      'vague-actor',
      actor,
      `${quoted(actor)} ${reason}.`,
      'Name the role, or the situation that the person is in.',
    );
  }
  // A second want may come after the first one's benefit.
  const afterthought = /,? (?:and|but) (I (?:also )?(?:want|need|would like) .+)/.exec(benefit ?? '')?.[1];
  const wants =
    capability && english ? [...wantsIn(capability), ...(afterthought ? wantsIn(afterthought) : [])] : [];
  if (capability && wants.length > 1) {
    const message = `The story asks for ${wants.length} things: ${wants.map(quoted).join(', ')}.`;
    add('not-atomic', capability, message, 'Give each its own story, so that each can be finished alone.');
  }
  const surplus = found?.clause.actor && found.clause.capability === capability && surplusOf(draft, found);
  if (surplus) {
    const fix = 'Move it to a line of its own below, as a criterion or a note.';
    add('not-minimal', surplus, `${quoted(surplus)} is more than who, what and why.`, fix);
  }
  if (english) faults.push(...vagueInDraft(draft).map((vague) => vagueFault(vague, lineAt(draft, vague.at))));
  return faults;
}
