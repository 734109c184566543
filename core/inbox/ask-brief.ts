import { briefStatus, describeAnswer, type Answer } from '../../shared/briefs/answer';
import { BRIEF_FORMAT, type Brief } from '../../shared/briefs/brief';
import { flagsOf } from '../../shared/briefs/flags';
import { proposalIn, type BriefRequest, type Raised } from '../../shared/briefs/request';
import { knownAbout } from '../../shared/briefs/subject';
import { TRIAGE_NAMES, type Triage } from '../../shared/briefs/triage';
import type { Preview } from '../../shared/briefs/view';
import { describePlace, Failure } from '../../shared/contract/failure';
import { blocks, inline, quotation } from '../../shared/markdown/print';
import { newId } from '../../shared/story/ids';
import { askedOptions, composeBrief } from '../briefs/compose-brief';
import { saveBrief } from '../briefs/raise-brief';
import { relevantSources, triage } from '../briefs/triage';
import { recordRaising } from '../briefs/undo-raising';
import { configuredModel } from '../models/settings';
import type { Session } from '../session/session';
import { findStory } from '../story/story-store';
import { addAnswer } from './answer-brief';
import { findBrief } from './inbox';
import { markSeen } from './news';

const QUOTED_PASSAGES = 2;

interface TriageOptions {
  offline: boolean;
  signal: AbortSignal;
}

/** Whoever answers sees what triage found, so that nobody searches twice. */
function withFindings(brief: Brief, found: Triage, recommended: boolean): Brief {
  const { result, reason, reviewer, answer, citations, passages, conflict } = found;
  const quoted =
    citations.length > 0
      ? citations.map((each) => blocks(`${inline(describePlace(each))}:`, quotation(each.quote)))
      : passages
          .slice(0, QUOTED_PASSAGES)
          .map((each) =>
            blocks(
              `Possibly relevant, ${inline(describePlace(each))}, as it read when this was asked:`,
              quotation(each.text),
            ),
          );
  const outcome = (reviewer || result === 'unverified') && inline(`${TRIAGE_NAMES[result]}: ${reason}`);
  const proposal =
    answer &&
    inline(
      `${result === 'resolved' ? 'Read from the source' : 'Proposed'} by ${reviewer}. ${describeAnswer({ kind: 'answered', ...answer })}${answer.why ? ` (${answer.why})` : ''}`,
    );
  const prose = {
    ...brief.prose,
    sources: blocks(brief.prose.sources, ...quoted, outcome),
    recommendation: blocks((recommended || !proposal) && brief.prose.recommendation, proposal),
  };
  return { ...brief, to: conflict ? 'owner' : brief.to, prose };
}

async function logResolved(
  session: Session,
  brief: string,
  found: Triage,
  signal: AbortSignal,
): Promise<string[]> {
  const { result, answer, reviewer, citations } = found;
  if (result !== 'resolved' || !answer) return [];
  const cited: Answer = {
    ...{ format: BRIEF_FORMAT, id: newId(), kind: 'answered', replaces: [] },
    ...answer,
    ...session.stamp(reviewer ?? undefined),
    citation: citations[0],
  };
  return addAnswer(session, brief, () => cited, signal);
}

export async function raiseAfterTriage(
  session: Session,
  request: BriefRequest,
  options: TriageOptions,
): Promise<Raised & { triage: Triage; effects: string[] }> {
  const { workspace } = session;
  const brief = composeBrief(findStory(workspace, request.story), request, session.stamp(request.as));
  const found = await triage(session, brief, options);
  options.signal.throwIfAborted();
  markSeen(workspace, brief.id);
  const raised = await saveBrief(workspace, withFindings(brief, found, Boolean(request.recommendation)));
  if (found.result !== 'resolved') recordRaising(workspace, raised);
  return { ...raised, triage: found, effects: await logResolved(session, brief.id, found, options.signal) };
}

/** For a brief that was raised where there was no model, as by the gate script. */
export async function triageRaised(
  session: Session,
  reference: string,
  options: TriageOptions,
): Promise<{ triage: Triage; effects: string[] }> {
  const { home, answers } = await findBrief(session, reference);
  if (briefStatus(answers) !== 'open') throw new Failure('already-answered', 'This brief is no longer open.');
  const found = await triage(session, home.brief, options);
  return { triage: found, effects: await logResolved(session, home.brief.id, found, options.signal) };
}

export async function previewBrief(session: Session, request: BriefRequest): Promise<Preview> {
  const { workspace } = session;
  const story = findStory(workspace, request.story);
  const known = knownAbout(story, request.about);
  const question = request.question || known.question;
  const options = askedOptions(request, known).map(({ text }, at) => ({ number: at + 1, text }));
  const isWhole = (question || proposalIn(request)) && options.length > 0;
  const brief = isWhole ? composeBrief(story, request, session.stamp(request.as)) : null;
  return {
    brief,
    flags: brief ? flagsOf(brief, findStory(workspace, brief.story)) : [],
    passages: question ? (await relevantSources(workspace, { question, options })).passages : [],
    model: (await configuredModel(session).catch(() => null))?.model ?? null,
  };
}
