import { z } from 'zod';
import { positionOf, type Citation } from '../../shared/briefs/answer';
import type { Excerpt, Triage } from '../../shared/briefs/triage';
import { describeFailure, describePlace, failureOf, type FailureData } from '../../shared/contract/failure';
import { asData, askModel } from '../models/ask-model';
import { configuredModel } from '../models/settings';
import type { Session } from '../session/session';
import { readTemplate } from '../session/templates';
import type { Workspace } from '../workspace/workspace';
import { readAuthorities } from '../sources/authorities';
import { bestPassages } from '../sources/best-excerpts';
import { findQuote } from '../../shared/sources/find-quotation';

export interface Asked {
  question: string;
  options: { number: number; text: string }[];
}

interface Sources {
  passages: Excerpt[];
  unreadable: (FailureData & { rank: number })[];
  /** The workspace lists files, and not only its own decisions. */
  listed: boolean;
}

const choice = { option: z.number().int(), answer: z.string() };
const readingSchema = z.object({
  findings: z.array(z.object({ passage: z.number().int(), quote: z.string(), ...choice })),
  proposal: z.object({ ...choice, why: z.string() }),
});
type Reading = z.infer<typeof readingSchema>;
type Verdict = Pick<Triage, 'result' | 'reason' | 'answer' | 'citations' | 'conflict'>;

export async function relevantSources(workspace: Workspace, { question, options }: Asked): Promise<Sources> {
  const ranks = await readAuthorities(workspace);
  const all = ranks.flatMap(({ passages }) => passages);
  return {
    passages: bestPassages(
      all,
      question,
      options.map(({ text }) => text),
    ),
    unreadable: ranks.flatMap(({ unreadable }, at) => unreadable.map((each) => ({ ...each, rank: at + 1 }))),
    listed: ranks.flatMap(({ patterns }) => patterns).length > 1,
  };
}

function answerOf(
  { options }: Asked,
  { option, answer }: { option: number; answer: string },
): Triage['answer'] {
  const chosen = options.find(({ number }) => number === option);
  if (chosen) return { option, text: chosen.text };
  return answer.trim() ? { text: answer.trim() } : null;
}

/** The model only says what each passage implies. Code checks the quotations and applies the precedence. */
function judge(asked: Asked, { passages, unreadable }: Sources, { findings, proposal }: Reading): Verdict {
  const read = findings.map((finding) => {
    const passage = passages[finding.passage - 1];
    const found = passage && findQuote(passage, finding.quote);
    const citation: Citation | undefined = found && { file: passage.file, ...found, passage: passage.text };
    return { rank: passage?.rank ?? 0, citation, answer: answerOf(asked, finding) };
  });
  const highest = Math.min(...read.map(({ rank }) => rank));
  const deciding = read.filter(({ rank }) => rank === highest);
  const citations = deciding.flatMap(({ citation }) => citation ?? []);
  const proposed = answerOf(asked, proposal);
  const open = (result: Triage['result'], reason: string): Verdict => ({
    result,
    reason,
    citations,
    answer: proposed && { ...proposed, why: proposal.why.trim() || undefined },
  });

  const missing = unreadable.find(({ rank }) => rank <= highest);
  if (missing) return open('unverified', `A source could not be read. ${describeFailure(missing)}`);
  const [first] = deciding;
  if (!first) return open('owner-required', 'No source decides this.');
  if (!first.citation || !first.answer || deciding.some(({ citation, answer }) => !citation || !answer))
    return open('owner-required', 'The reviewer’s quotation is not in the source, so nothing was decided.');
  const positions = deciding.flatMap(({ answer }) =>
    answer ? positionOf({ kind: 'answered', ...answer }) : [],
  );
  if (new Set(positions).size > 1) {
    const reason = `Sources of equal rank disagree: ${citations.map(describePlace).join(', ')}.`;
    return { ...open('owner-required', reason), conflict: true };
  }
  return {
    result: 'resolved',
    reason: `${describePlace(first.citation)} decides it.`,
    answer: first.answer,
    citations,
  };
}

function promptOf({ question, options }: Asked, passages: Excerpt[]): string {
  return [
    asData(
      'question',
      [question, ...options.map(({ number, text }) => `Option ${number}: ${text}`)].join('\n'),
    ),
    ...passages.map(({ file, heading, text }, at) =>
      asData('passage', `Passage ${at + 1}, from ${[file, heading].filter(Boolean).join(', ')}\n\n${text}`),
    ),
  ].join('\n\n');
}

/** Looks for the answer in the authorities before a person is asked. A model that fails decides nothing and loses nothing. */
export async function triage(
  session: Session,
  asked: Asked,
  { offline, signal }: { offline: boolean; signal: AbortSignal },
): Promise<Triage> {
  const sources = await relevantSources(session.workspace, asked);
  const { passages, listed } = sources;
  const unreadable = sources.unreadable.map(({ rank, ...failure }) => failure);
  const undecided = (result: Triage['result'], reason: string): Triage => ({
    ...{ result, reason, passages, unreadable },
    ...{ reviewer: null, answer: null, citations: [] },
  });
  try {
    const model = offline ? null : await configuredModel(session);
    if (model && (listed || passages.length > 0)) {
      const system = readTemplate(session, 'prompts/triage.md');
      const question = { system, prompt: promptOf(asked, passages), schema: readingSchema };
      const { value } = await askModel(model, question, { signal });
      return { ...judge(asked, sources, value), reviewer: model.model, passages, unreadable };
    }
    if (unreadable[0])
      return undecided('unverified', `A source could not be read. ${describeFailure(unreadable[0])}`);
    if (model) return undecided('owner-required', 'No source mentions this.');
    return undecided(
      'not-judged',
      passages.length > 0
        ? 'No model read the passages, so nothing was decided.'
        : 'No source mentions this.',
    );
  } catch (error) {
    if (signal.aborted) throw error;
    return undecided('unverified', `The sources were not checked. ${failureOf(error).message}`);
  }
}
