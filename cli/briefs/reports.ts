import { describeAnswer, currentAnswers, type AnswerKind } from '../../shared/briefs/answer';
import { TRIAGE_NAMES, type Triage } from '../../shared/briefs/triage';
import { briefAsText, describeStatus, type BriefView } from '../../shared/briefs/view';
import { describeFailure, describePlace, Failure } from '../../shared/contract/failure';
import { oneLine } from '../../shared/markdown/print';
import { call, interruption, note, type Report } from '../host/action';
import { briefRequest, raisedReport, type BriefNewFlags } from './brief-new';

const SHOWN_PASSAGES = 3;
const CLOSINGS = {
  outOfScope: 'out-of-scope',
  impossible: 'impossible',
  defer: 'deferred',
  withdraw: 'withdrawn',
} as const;

type AnswerFlags = Partial<Record<keyof typeof CLOSINGS | 'text' | 'why' | 'as', string>> & {
  option?: number;
  replace?: boolean;
};

function triageLines({ result, reason, answer, citations, passages }: Triage): string[] {
  if (result === 'not-judged' && passages.length === 0) return [];
  const shown = citations.length > 0 ? citations.map((each) => ({ ...each, text: each.quote })) : passages;
  return [
    `${TRIAGE_NAMES[result]}: ${reason}`,
    ...shown.slice(0, SHOWN_PASSAGES).map((each) => `  ${describePlace(each)}: “${oneLine(each.text)}”`),
    ...(answer
      ? [
          `${result === 'resolved' ? 'Answer' : 'Proposed'}: ${describeAnswer({ kind: 'answered', ...answer })}`,
        ]
      : []),
  ];
}

function rowOf({ brief, status, file, waitsFor, branch, sourceChanged, flags, answers }: BriefView): object {
  const { id, story, question, to, by, at, blocking } = brief;
  return {
    id,
    story,
    status,
    question,
    to,
    by,
    at,
    blocking,
    file,
    waitsFor,
    branch,
    sourceChanged,
    flags,
    answers,
  };
}

async function takeIn(): Promise<void> {
  for (const { brief, effects } of (await call('briefs.takeIn', {})).taken)
    note(`Took in the ticked answer to ${brief}. ${effects.join(' ')}`);
}

export async function raise(
  story: string,
  flags: BriefNewFlags & { draft?: boolean; offline?: boolean },
): Promise<Report> {
  const signal = interruption();
  const request = briefRequest(story, flags);
  const drafted = flags.draft ? await call('briefs.draft', request, { signal }) : {};
  const raised = await call('briefs.raise', { ...request, ...drafted, offline: flags.offline }, { signal });
  const outcome =
    raised.triage.result === 'resolved'
      ? [...raised.effects, `Logged as ${raised.file}, where the owner can overrule it.`]
      : [raisedReport(raised).text];
  return { json: raised, text: [...triageLines(raised.triage), ...outcome].join('\n') };
}

export async function list(
  story: string | undefined,
  flags: { fetch?: boolean; open?: boolean },
): Promise<Report> {
  if (flags.fetch) await call('git.fetch', {}, { signal: interruption() });
  await takeIn();
  const { briefs: all, unreadable } = await call('briefs.list', { story });
  const briefs = all.filter(({ waitsFor }) => waitsFor || !flags.open);
  for (const failure of unreadable) note(describeFailure(failure));
  const rows = briefs.map((view) => {
    const { brief, storyTitle, waitsFor, branch } = view;
    const facts = [
      describeStatus(view),
      waitsFor && brief.blocking && 'blocking',
      storyTitle,
      branch && `on ${branch}`,
    ];
    return `${brief.id}  ${brief.question}\n${' '.repeat(brief.id.length)}  ${facts.filter(Boolean).join(' · ')}`;
  });
  return {
    json: { briefs: briefs.map(rowOf), unreadable },
    text: rows.join('\n') || (unreadable.length > 0 ? '' : 'No briefs.'),
    status: unreadable.length > 0 ? 2 : 0,
  };
}

export async function show(id: string): Promise<Report> {
  await takeIn();
  const view = await call('briefs.get', { brief: id });
  const { options, prose, notes } = view.brief;
  for (const line of [describeStatus(view), ...view.flags.map(({ message }) => `Flagged: ${message}`)])
    note(line);
  return { json: { ...rowOf(view), options, sections: prose, notes }, text: briefAsText(view) };
}

export async function answer(id: string, flags: AnswerFlags): Promise<Report> {
  const given: { kind: AnswerKind; option?: number; text?: string }[] = [
    { kind: 'answered' as const, option: flags.option },
    { kind: 'answered' as const, text: flags.text },
    ...Object.entries(CLOSINGS).map(([flag, kind]) => ({ kind, text: flags[flag as keyof typeof CLOSINGS] })),
  ].filter((reply) => Object.values(reply).every((value) => value !== undefined));
  if (given.length !== 1)
    throw new Failure(
      'usage',
      'Give one of --option, --text, --out-of-scope, --impossible, --defer and --withdraw.',
    );
  const earlier = flags.replace ? currentAnswers((await call('briefs.get', { brief: id })).answers) : [];
  const reply = {
    brief: id,
    ...given[0],
    why: flags.why,
    as: flags.as,
    replaces: earlier.map((each) => each.id),
  };
  const { view, effects } = await call('briefs.answer', reply, { signal: interruption() });
  const lines = currentAnswers(view.answers).map((each) => `${each.by}: ${describeAnswer(each)}`);
  const settle = view.status === 'disagreement' ? ['The owner settles it by answering with --replace.'] : [];
  return { json: { ...rowOf(view), effects }, text: [...lines, ...effects, ...settle].join('\n') };
}

export async function triage(id: string, { offline }: { offline?: boolean }): Promise<Report> {
  const found = await call('briefs.triage', { brief: id, offline }, { signal: interruption() });
  return {
    json: found,
    text: [...triageLines(found.triage), ...found.effects].join('\n') || found.triage.reason,
  };
}

export async function snippet(): Promise<Report> {
  const { snippet: text } = await call('briefs.settings', {});
  return { json: { snippet: text }, text };
}

export async function handOff(story: string): Promise<Report> {
  const found = await call('briefs.handOff', { story });
  return { json: found, text: found.page };
}
