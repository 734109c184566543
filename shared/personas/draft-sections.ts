import { partsQuoted } from '../basis/grounds';
import { partGround, partsOf } from '../draft/draft-parts';
import { plural } from '../text/plural';
import { hasWords } from '../text/quotable-text';
import type { Intake } from './intake';
import type { Review } from './review';

/** The review without the claims, scenarios, tables and questions that it took from the draft's tasks and dev notes. */
export function withoutAsides(intake: Intake, review: Review): Review {
  let count = 0;
  const isAsked = (offered: object): boolean => {
    const quote = 'quote' in offered && typeof offered.quote === 'string' ? offered.quote : '';
    const parts = quote.trim() ? partsQuoted(intake.story, quote, 'claims') : [];
    const isAside = parts.length > 0 && parts.every(({ aside }) => aside);
    if (isAside) count++;
    return !isAside;
  };
  const { claims, scenarios, tables, questions } = review;
  const rest = {
    claims: claims.filter(isAsked),
    scenarios: scenarios.filter(isAsked),
    tables: tables.filter(isAsked),
    questions: questions.filter(isAsked),
  };
  if (count > 0)
    intake.notes.push(`Left out ${plural(count, 'item')} taken from the draft’s tasks or dev notes.`);
  return { ...review, ...rest };
}

/** A new scenario rests on each of a bug's steps to reproduce that it repeats. */
export function restOnReproduction({ story, added }: Intake): void {
  const steps = partsOf(story).filter(({ section }) => section === 'steps');
  for (const item of added) {
    if (!('gherkin' in item) || item.state !== 'proposed' || item.revises) continue;
    const basis = item.basis ?? [];
    const repeated = steps.filter(
      ({ text }) => hasWords(item.gherkin, text) && !basis.some((one) => one.text === text),
    );
    if (repeated.length > 0) item.basis = [...basis, ...repeated.map(partGround)];
  }
}
