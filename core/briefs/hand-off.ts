import { Present } from '../../shared/basis/changes';
import { DECISIONS } from '../../shared/briefs/triage';
import { scenarioTag, storyTag } from '../../shared/gherkin/id-tags';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { blocks, bullets, inline } from '../../shared/markdown/print';
import { scenariosByClaim } from '../../shared/story/by-claim';
import { clauseOf, clauseSentence, titleOf } from '../../shared/story/clause';
import { decisionsOf, describeClosing, isInPlace } from '../../shared/story/decisions';
import { accepted, type Stamp } from '../../shared/story/item';
import type { Question } from '../../shared/story/question';
import type { Scenario, Story } from '../../shared/story/story';
import { describeColumn } from '../../shared/tables/describe-column';
import { isDecided } from '../../shared/tables/outcomes';
import { writeMarkdownTable } from '../../shared/tables/write-markdown';
import type { FileChange } from '../files/transaction';
import type { Workspace } from '../workspace/workspace';
import { handOffFolder, workingRules } from './agent-snippet';
import { rankedPatterns } from '../sources/authorities';
import { draftSection, testingSection } from './hand-off-context';
import { storyIfReadable } from './thread';
import { ITEM_KINDS, NOTE_LISTS, type NoteList } from '../../shared/story/item-kinds';

export interface Approved {
  /** The story as it was approved. */
  story: Story;
  featureFile: string;
  deferred: { text: string; reason: string }[];
}

export function handOffFile(workspace: Workspace, story: string): string {
  return `${handOffFolder(workspace)}/${story}.md`;
}

function section(title: string, body: string): string {
  return body && blocks(`## ${title}`, body);
}

function criteriaOf(story: Story): string {
  const line = ({ id, gherkin }: Scenario): string =>
    `- ${inline(scenarioName(gherkin))} (\`${scenarioTag(id)}\`)`;
  return scenariosByClaim(accepted(story.claims), accepted(story.scenarios))
    .flatMap(({ claim, scenarios }) =>
      claim
        ? [`- ${inline(claim.text)}`, ...scenarios.map((each) => `  ${line(each)}`)]
        : scenarios.map(line),
    )
    .join('\n');
}

function ruledOut(story: Story): string[] {
  return decisionsOf(story).flatMap(({ text, resolution }) =>
    resolution.kind === 'out-of-scope' ? inline(`${text} (${resolution.text})`) : [],
  );
}

function notesOf(story: Story, list: NoteList): string[] {
  const notes = accepted(story[list]).map(({ text }) => inline(text));
  return list === 'outOfScope' ? [...notes, ...ruledOut(story)] : notes;
}

/** Each question with its answer, who gave it and when; and the columns that a person settled. */
function decisionLines(story: Story): string[] {
  const present = new Present(story);
  const signed = (text: string, { by, at }: Stamp): string =>
    `${inline(text)} (${inline(by)}, ${inline(at.slice(0, 10))})`;
  // One that went into a column or a scenario counts only if the approved text is what it says.
  const approved = new Set<string | undefined>(accepted(story.scenarios).map(({ id }) => id));
  const isSaid = (one: Question): boolean =>
    present.changesUnder(one).length === 0 &&
    !one.basis?.some(({ on, id }) => on === 'scenario' && !approved.has(id));
  const decisions = decisionsOf(story).filter((one) => !isInPlace(one) || isSaid(one));
  const asked = new Set(decisions.flatMap(({ basis = [] }) => basis.map(({ id }) => id)));
  const columns = accepted(story.tables).flatMap((table) =>
    table.rules.flatMap((rule) =>
      rule.origin?.kind === 'answered' &&
      !asked.has(rule.id) &&
      (rule.closed ? rule.closed.as !== 'deferred' : isDecided(rule))
        ? signed(`${table.name} – ${describeColumn(table, rule)}`, rule.origin)
        : [],
    ),
  );
  return [
    ...decisions.map(({ text, resolution }) =>
      signed(`${text} → ${describeClosing(resolution)}`, resolution),
    ),
    ...columns,
  ];
}

function dependenciesOf(workspace: Workspace, { dependsOn }: Story): string[] {
  return dependsOn.map((id) => {
    const other = storyIfReadable(workspace, id);
    return `${other ? inline(titleOf(other)) : 'A story that is not in this workspace'} (\`${storyTag(id)}\`)`;
  });
}

function authoritiesOf(workspace: Workspace): string {
  const nameOf = (pattern: string): string =>
    pattern === DECISIONS ? `Answers recorded in ${inline(workspace.specs)}/stories` : inline(pattern);
  const ranks = rankedPatterns(workspace).map((rank, at) => `${at + 1}. ${rank.map(nameOf).join(', ')}`);
  return blocks(
    'Where the scenarios are silent, look here before you ask. The higher one decides.',
    ranks.join('\n'),
  );
}

/** What only a page that is made on demand has, in Markdown. */
interface Current {
  notices: string;
  scenarios: string;
  stepCode: string;
}

/** The page for whoever implements the story. */
export function handOffPage(
  workspace: Workspace,
  { story, featureFile, deferred }: Approved,
  current?: Current,
): string {
  const tables = accepted(story.tables).map((table) =>
    blocks(`### ${inline(table.name)}`, writeMarkdownTable(table).trimEnd()),
  );
  const open = deferred.map(({ text, reason }) => inline(`${text} (${reason})`));
  const where = `The approved scenarios of \`${storyTag(story.id)}\` are in ${inline(featureFile)}.`;
  return blocks(
    `# ${inline(titleOf(story))}`,
    inline(clauseSentence(clauseOf(story), story.language)),
    current ? blocks(where, current.notices) : `${where} Each export writes this page afresh.`,
    section('Criteria', criteriaOf(story)),
    section('Scenarios', current?.scenarios ?? ''),
    section('Decisions', bullets(decisionLines(story))),
    section('Decision tables', blocks(...tables)),
    ...[...NOTE_LISTS]
      .reverse()
      .map((list) => section(ITEM_KINDS[list].heading, bullets(notesOf(story, list)))),
    section(
      'Deferred',
      open.length > 0 ? blocks('Not decided yet. Do not build a guess.', bullets(open)) : '',
    ),
    section('Depends on', bullets(dependenciesOf(workspace, story))),
    section('The draft', draftSection(story)),
    section('Authorities', authoritiesOf(workspace)),
    section(
      'Step code',
      current?.stepCode ?? `\`amigos hand-off ${story.id}\` says which steps have code today.`,
    ),
    section('Testing', testingSection(workspace, story.id)),
    section('While you build', workingRules(workspace, story.id)),
    section(
      'Done when',
      bullets([
        'Every scenario above runs against the real product and passes.',
        ...(accepted(story.invariants).length > 0 ? ['Every invariant holds.'] : []),
        '`amigos verify` passes, and no blocking brief of yours is open.',
      ]),
    ),
  );
}

/** The committed page holds no hash, nothing read from code, and no date but a decision's, so that it stays put and merges. */
export function handOffChanges(workspace: Workspace, approved: Approved): FileChange[] {
  return [
    { file: handOffFile(workspace, approved.story.id), content: `${handOffPage(workspace, approved)}\n` },
  ];
}
