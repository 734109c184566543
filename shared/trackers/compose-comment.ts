import { SECTIONS, type Brief, type ProseSection } from '../briefs/brief';
import { scenarioName } from '../gherkin/parse-scenario';
import type { Snapshot } from '../lock/approval';
import type { LockState } from '../lock/lock-state';
import { parseMarkdown, type MarkdownNode } from '../markdown/parse';
import { clauseSentence } from '../story/clause';
import { describeClosing } from '../story/decisions';
import { ITEM_KINDS } from '../story/item-kinds';
import { plural } from '../text/plural';
import { textsOf, type Block } from './markup';

export interface ApprovedStory {
  snapshot: Snapshot;
  file: string;
  by: string;
  at: string;
  lock: LockState;
}

const heading = (text: string): Block => ({ kind: 'heading', text });
const paragraph = (text = ''): Block => ({ kind: 'paragraph', text });
const code = (text = ''): Block => ({ kind: 'code', text: text.trimEnd() });
const list = (items: string[]): Block => ({ kind: 'list', items: items.filter((item) => item.trim()) });
const filled = (parts: Block[]): Block[] => parts.filter((part) => textsOf(part).some((text) => text.trim()));

function section(title: string, ...parts: Block[]): Block[] {
  return filled(parts).length > 0 ? [heading(title), ...filled(parts)] : [];
}

function lockSentence({ snapshot, file, by, at, lock }: ApprovedStory): string {
  const approved = `${plural(snapshot.scenarios.length, 'scenario')}, approved by ${by} on ${at.slice(0, 10)}`;
  const amending = lock.amending
    ? ' An amendment waits for approval. This comment gives what is approved.'
    : '';
  if (lock.stage === 'retired')
    return `Retired by ${by} on ${at.slice(0, 10)}. Its scenarios no longer apply.`;
  if (lock.stage === 'locked') return `Locked in ${file}: ${approved}.${amending}`;
  if (lock.stage === 'approved') return `Not locked yet: ${approved}, and still to be exported.${amending}`;
  return `Drifted: ${approved}, but ${file} or its lock no longer agrees with that approval.${amending}`;
}

/** What is approved of a story. `withSteps` is false where the whole would not fit in a comment. */
export function storyComment(story: ApprovedStory, withSteps: boolean): Block[] {
  const {
    title,
    clause,
    language,
    claims,
    scenarios,
    frame,
    cases = [],
    decisions = [],
    deferred,
  } = story.snapshot;
  const opening = [heading(`Specification: ${title}`), paragraph(lockSentence(story))];
  if (story.lock.stage === 'retired') return opening;
  const texts = (lines: { text: string }[]): Block => list(lines.map(({ text }) => text));
  const shown = (claim?: string): Block[] => {
    const own = scenarios.filter((one) => claims.find(({ id }) => id === one.claim)?.id === claim);
    const background = frame.rules.find((rule) => rule.claim === claim)?.background;
    if (own.length === 0) return [];
    const gherkin = [background, ...own.map((one) => one.gherkin.trimEnd())].filter(Boolean).join('\n\n');
    const rule = claims.find(({ id }) => id === claim)?.text;
    return [paragraph(rule && `Rule: ${rule}`), code(gherkin)];
  };
  const examples = withSteps
    ? [code(frame.background), ...shown(), ...claims.flatMap(({ id }) => shown(id))]
    : [
        paragraph('Their steps do not fit in a comment. These are their names.'),
        list(scenarios.map(({ gherkin }) => scenarioName(gherkin))),
      ];
  const decided = decisions.map(({ text, kind, answer, by, at, cited }) => {
    const source = cited ? `${cited.file}, line ${cited.line}` : `${by}, ${at.slice(0, 10)}`;
    return `${text} → ${describeClosing({ kind, text: answer })} (${source})`;
  });
  return [
    ...filled([...opening, paragraph(clauseSentence(clause, language))]),
    ...section('Rules', texts([...claims, ...cases])),
    ...section('Decisions', list(decided)),
    ...section('Deferred', list(deferred.map(({ text, reason }) => `${text} (${reason})`))),
    ...(['invariants', 'outOfScope'] as const).flatMap((notes) =>
      section(ITEM_KINDS[notes].heading, texts(story.snapshot[notes])),
    ),
    ...section('Scenarios', ...examples),
  ];
}

function wordsIn({ type, text, children }: MarkdownNode): string {
  if (children.length === 0) return type.endsWith('break') ? ' ' : text;
  const between = type === 'tr' ? ' | ' : /list|blockquote/.test(type) ? ' ' : '';
  return children.map(wordsIn).join(between);
}

function blocksIn(node: MarkdownNode): Block[] {
  const { type, text, children } = node;
  if (type === 'fence' || type === 'code_block') return [code(text)];
  if (type === 'blockquote') return children.flatMap(blocksIn);
  if (type === 'table') return [code(children.flatMap((part) => part.children.map(wordsIn)).join('\n'))];
  return [type.endsWith('_list') ? list(children.map(wordsIn)) : paragraph(wordsIn(node))];
}

/** A brief for a reader who has neither the app nor the repository. */
export function briefComment(brief: Brief, audience?: string): Block[] {
  const prose = (name: ProseSection): Block[] =>
    section(SECTIONS[name], ...parseMarkdown(brief.prose[name]).flatMap(blocksIn));
  const options = brief.options.flatMap(({ number, text, consequence, gherkin }) => [
    paragraph(`Option ${number}: ${text}`),
    list([consequence]),
    code(gherkin),
  ]);
  return [
    heading(`Question${audience ? ` for ${audience}` : ''}: ${brief.question}`),
    paragraph(
      `Asked by ${brief.by}. To answer, add a comment with an option’s number on its first line, or use your own words. Somebody on the team confirms it before it counts.`,
    ),
    ...section(SECTIONS.options, ...options),
    ...(['recommendation', 'context', 'sources', 'ambiguity', 'blocks', 'outOfScope'] as const).flatMap(
      prose,
    ),
  ];
}

/** The option that a reply names as the comment asks: alone on its first line. Other words are for a person to judge. */
export function optionIn(reply: string, { options }: Brief): number | undefined {
  const named = /^(?:option )?(\d+)\.?$/i.exec(reply.trim().split('\n')[0]?.trim() ?? '')?.[1];
  return options.find(({ number }) => String(number) === named)?.number;
}
