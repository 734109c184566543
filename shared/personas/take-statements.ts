import { claimGround } from '../basis/grounds';
import { clauseOf, titleOf } from '../story/clause';
import { notRejected } from '../story/item';
import { STATEMENT_LISTS, type StatementList } from '../story/item-kinds';
import { findClause } from '../story/read-clause';
import type { Statement, StoryItem } from '../story/story';
import { oneLine } from '../gherkin/escape';
import { plainly, quoted } from '../text/plain-text';
import { wordsIn } from '../text/quotable-text';
import type { Intake } from './intake';
import { alike } from './memory';
import { statedSentence } from './quotation';
import type { Review } from './review';

export function takeTitle(intake: Intake, { title = '' }: Review): void {
  const text = oneLine(title).trim();
  if (wordsIn(text).length === 0 || plainly(text) === plainly(titleOf(intake.story))) return;
  // One verdict on the title stands, unless the person brings it up again.
  const earlier = intake.request.reply ? undefined : intake.story.titles[0];
  intake.add('titles', { ...intake.proposal(), text }, earlier);
}

export function takeClause(intake: Intake, review: Review): void {
  const { story } = intake;
  for (const offered of review.clause) {
    const { part, text } = offered;
    const present = clauseOf(story)[part];
    if (wordsIn(text).length === 0 || (present && alike(present, text))) continue;
    // Which words are the actor or the benefit is a reading, and code cannot check a model's.
    const source = intake.sourced('clause', { decision: offered.decision, why: offered.why }, '');
    const repeated = story.clause.find((other) => other.part === part && alike(other.text, text));
    intake.add('clause', { ...source, part, text }, repeated);
  }
}

function statementNamed(intake: Intake, list: StatementList, reference?: string): Statement | undefined {
  const id = intake.idOf(reference);
  return notRejected(intake.story[list]).find((statement) => statement.id === id && !statement.retires);
}

function takeStatement(
  intake: Intake,
  list: StatementList,
  offered: Review['claims'][number],
): StoryItem | null {
  const { story, draft } = intake;
  const text = offered.text.trim();
  const source = intake.sourced(list, offered, text, () => statedSentence(draft, text, list));
  const target = statementNamed(intake, list, offered.revises);
  if (target) {
    const ground = list === 'claims' ? claimGround(target) : undefined;
    return intake.revise(list, target, { ...intake.asProposal(source), text }, ground);
  }
  const isLoose = source.state === 'proposed' && !intake.byRules;
  const others = isLoose ? [...story[list], ...story.outOfScope] : [];
  return intake.add(
    list,
    { ...source, text },
    others.find((other) => alike(other.text, text)),
  );
}

export function takeStatements(intake: Intake, review: Review): void {
  const { draft } = intake.story;
  const found = findClause(draft);
  const clause = found ? draft.slice(found.start, found.end) : '';
  for (const list of STATEMENT_LISTS) {
    for (const offered of review[list].filter(({ text }) => wordsIn(text).length > 0)) {
      if (intake.byRules || !alike(offered.text, clause))
        intake.label(offered.label, takeStatement(intake, list, offered));
      else intake.notes.push(`Left out ${quoted(offered.text)}, which is the value clause.`);
    }
  }
}

export function takeRetirements(intake: Intake, { retire = [] }: Review): void {
  for (const { id, why, decision } of retire) {
    const list = STATEMENT_LISTS.find((name) => statementNamed(intake, name, id));
    const target = list && statementNamed(intake, list, id);
    if (!list || !target) {
      intake.notes.push(
        `It would retire ${quoted(id)}, which is no claim or note of this story. ${why}`.trim(),
      );
      continue;
    }
    const source = intake.sourced(list, { decision, why }, '');
    const basis = [...(list === 'claims' ? [claimGround(target)] : []), ...(source.basis ?? [])];
    intake.add(list, {
      ...source,
      ...(basis.length > 0 && { basis }),
      retires: target.id,
      text: target.text,
    });
  }
}
