import { Failure } from '../contract/failure';
import { scenarioIdFrom, scenarioTag } from '../gherkin/id-tags';
import { scenarioName } from '../gherkin/parse-scenario';
import { blocks, fenced, inline, quotation } from '../markdown/print';
import { notRejected } from '../story/item';
import type { Story } from '../story/story';
import type { Table } from '../story/table';
import { findColumn } from '../tables/settle';
import { outcomeChoices } from '../tables/outcomes';
import { writeMarkdownTable } from '../tables/write-markdown';
import type { Subject } from './brief';
import type { AskedOption } from './request';

/** What a story already knows about the thing that a brief asks about. */
export interface Known {
  about?: Subject;
  question?: string;
  options: AskedOption[];
  /** Markdown. */
  sources: string[];
  ambiguity: string;
  blocks: string;
}

const QUOTED_RULES = 8;
const OFFERED_OUTCOMES = 5;
const GUESS =
  'Until this is decided, whoever builds it has to guess, and no scenario would catch a wrong guess.';

function itemSource(story: Story, id: string | undefined): string[] {
  const scenario = story.scenarios.find((candidate) => candidate.id === id);
  if (scenario)
    return [blocks(`Scenario \`${scenarioTag(scenario.id)}\`:`, fenced(scenario.gherkin, 'gherkin'))];
  const claim = story.claims.find((candidate) => candidate.id === id);
  return claim ? [blocks('The claim:', quotation(claim.text))] : [];
}

function aboutQuestion(story: Story, id: string): Known | undefined {
  const question = notRejected(story.questions).find((candidate) => candidate.id === id);
  if (!question) return undefined;
  const { resolution } = question;
  if (resolution && resolution.kind !== 'deferred') {
    const message = `${resolution.by} has settled this question already: “${resolution.text}”. Reopen it to ask again.`;
    throw new Failure('already-answered', message);
  }
  const counts = question.countsAsAnswer ? ` What counts as an answer: ${question.countsAsAnswer}` : '';
  return {
    about: { kind: 'question', id },
    question: question.text,
    options: question.options,
    sources: itemSource(story, question.about),
    ambiguity: `The story leaves this question open.${counts}`,
    blocks: question.why ?? GUESS,
  };
}

function aboutScenario(story: Story, id: string): Known | undefined {
  const scenario = notRejected(story.scenarios).find((candidate) => candidate.id === id);
  if (!scenario) return undefined;
  return {
    about: { kind: 'scenario', id },
    options: [],
    sources: itemSource(story, id),
    ambiguity: `It is in doubt whether “${scenarioName(scenario.gherkin)}” says what is wanted.`,
    blocks: 'The scenario is the requirement. Building anything else needs a decision first.',
  };
}

/** In the form that settling a column reads back. */
export function outcomesAsText({ outcomes }: Table, cells: string[]): string {
  return cells.map((cell, at) => (cells.length > 1 ? `${outcomes[at]?.name}: ${cell}` : cell)).join('; ');
}

function choiceOf(table: Table, outcomes: string[]): AskedOption {
  const text = outcomesAsText(table, outcomes);
  const like = table.rules.find(({ then }) => then.join() === outcomes.join());
  const cells = like?.when.map((cell, at) => `${table.conditions[at]?.name}: ${cell}`);
  return { text, consequence: cells && `This case is treated the same as the rule for ${cells.join(', ')}.` };
}

function aboutColumn(story: Story, id: string): Known | undefined {
  const { table, column } = findColumn(story, id) ?? {};
  if (!table || !column) return undefined;
  const source =
    table.rules.length <= QUOTED_RULES
      ? blocks(`The table “${inline(table.name)}”:`, writeMarkdownTable(table).trimEnd())
      : `The table “${inline(table.name)}”, which has ${table.rules.length} rules.`;
  return {
    about: { kind: 'column', id },
    question: column.question,
    options: outcomeChoices(table)
      .slice(0, OFFERED_OUTCOMES)
      .map((outcomes) => choiceOf(table, outcomes)),
    sources: [source],
    ambiguity: `No rule in the table “${table.name}” says what happens${column.situation && ` when ${column.situation}`}.`,
    blocks: GUESS,
  };
}

/** `reference` is the id of a question, a scenario (with or without `@scn-`) or an unspecified column. */
export function knownAbout(story: Story, reference: string | undefined): Known {
  if (!reference) {
    return { options: [], sources: [], ambiguity: 'The story does not settle this.', blocks: GUESS };
  }
  const id = scenarioIdFrom(reference);
  const known = aboutQuestion(story, id) ?? aboutScenario(story, id) ?? aboutColumn(story, id);
  if (known) return known;
  throw new Failure(
    'not-found',
    `This story has no question, scenario or unspecified column with the id ${reference}. “amigos status ${story.id}” lists the ids.`,
  );
}
