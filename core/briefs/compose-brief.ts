import { BRIEF_FORMAT, type Brief, type BriefOption } from '../../shared/briefs/brief';
import {
  PROPOSAL_OPTIONS,
  proposalIn,
  type AskedOption,
  type BriefRequest,
} from '../../shared/briefs/request';
import { knownAbout, type Known } from '../../shared/briefs/subject';
import { Failure } from '../../shared/contract/failure';
import { idTagsIn, isIdTag, scenarioTag } from '../../shared/gherkin/id-tags';
import { parseScenario, scenarioName } from '../../shared/gherkin/parse-scenario';
import { blocks, inline, oneLine, paragraphs } from '../../shared/markdown/print';
import { clauseOf, clauseSentence, titleOf } from '../../shared/story/clause';
import { newId } from '../../shared/story/ids';
import { accepted, type Stamp } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { withUnixLineEndings } from '../../shared/text/decode-text';
import { derivedId } from './derived-id';
import { draftSource } from './draft-source';

const LISTED_EXCLUSIONS = 3;

/** A scenario as a story keeps it, from text that may have been copied out of a feature file. */
function storyGherkin(text: string, language: string): string {
  const lines = withUnixLineEndings(text)
    .split('\n')
    .flatMap((line) => {
      if (!/^\s*@/.test(line) || !idTagsIn(line).some(isIdTag)) return line;
      const rest = line
        .replace(/(@[^\s@]+)\s*/g, (written, tag: string) => (isIdTag(tag) ? '' : written))
        .trimEnd();
      return rest ? rest : [];
    });
  const indent = /^[ \t]*/.exec(lines.find((line) => line.trim()) ?? '')?.[0] ?? '';
  const gherkin = lines
    .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line))
    .join('\n')
    .trim();
  const [fault] = parseScenario(gherkin, language).faults;
  if (fault)
    throw new Failure('invalid-input', `The proposed scenario, line ${fault.line}: ${fault.message}`);
  return gherkin;
}

/** The value clause, unless the quotation from the draft shows it anyway. */
function contextOf(story: Story, quoted = ''): string {
  const clause = clauseSentence(clauseOf(story), story.language);
  return inline(
    `This is about the story “${titleOf(story)}”. ${clause && quoted.includes(clause) ? '' : clause}`,
  );
}

function exclusionsOf(story: Story): string {
  const listed = accepted(story.outOfScope).slice(0, LISTED_EXCLUSIONS);
  const excluded =
    listed.length > 0 ? ` Already ruled out: ${listed.map(({ text }) => text).join('; ')}` : '';
  return inline(`The rest of the story stays as it is.${excluded}`);
}

function refusalOf({ change, scenario, options }: BriefRequest, { about }: Known): string | undefined {
  if (scenario === undefined) {
    return about?.kind === 'scenario'
      ? undefined
      : 'Say which scenario the change is for (--about ID), or propose a new one (--scenario FILE).';
  }
  if (change !== undefined) return 'A brief proposes either a new scenario or new wording, not both.';
  if (about?.kind === 'column')
    return 'A column gets its scenario from its table. Ask about the column alone.';
  return about?.kind === 'question' && options.length < 2
    ? 'Give the question’s options, first the one that the scenario shows.'
    : undefined;
}

export function askedOptions(request: BriefRequest, known: Known): AskedOption[] {
  const options = request.options.length > 0 ? request.options : known.options;
  const proposal = proposalIn(request);
  if (!proposal) return options;
  const refusal = refusalOf(request, known);
  if (refusal) throw new Failure('invalid-input', refusal);
  const [take, leave] = PROPOSAL_OPTIONS[proposal];
  const [first = { text: take }, ...rest] = options;
  return [{ ...first, gherkin: request[proposal] }, ...(rest.length > 0 ? rest : [{ text: leave }])];
}

function checkNewScenario(story: Story, gherkin: string): void {
  const { name = '', steps = [] } = parseScenario(gherkin, story.language).scenario ?? {};
  if (!name || steps.length === 0 || steps.some(({ text }) => !text))
    throw new Failure('invalid-input', 'The proposed scenario needs a name and steps.');
  const twin = accepted(story.scenarios).find((each) => scenarioName(each.gherkin) === name);
  if (!twin) return;
  throw new Failure(
    'invalid-input',
    `The story has a scenario “${name}” already. Give the new one another name, or reword that one (--about ${scenarioTag(twin.id)} --change FILE).`,
  );
}

/** Where the asker gave no consequence, the brief says what the choice does to the story. */
function effectOf({ text, gherkin }: AskedOption, known: Known, changing: boolean, adds: boolean): string {
  if (adds && gherkin) return 'The story gains the scenario below.';
  if (adds && text === PROPOSAL_OPTIONS.scenario[1]) return 'The story stays as it is.';
  if (changing) return gherkin ? 'The scenario is reworded as below.' : 'The scenario keeps its wording.';
  if (known.about?.kind === 'column') return `The table gains a rule with the outcome “${text}”.`;
  return 'The story records this as its rule, and a scenario is proposed for it.';
}

/** Writes the eight sections from the asker's words and from what the story already knows. */
export function composeBrief(story: Story, request: BriefRequest, stamp: Stamp): Brief {
  const known = knownAbout(story, request.about);
  const scenario = story.scenarios.find(
    ({ id }) => known.about?.kind === 'scenario' && id === known.about.id,
  );
  const asked = askedOptions(request, known);
  const added = request.scenario === undefined ? undefined : storyGherkin(request.scenario, story.language);
  const adds = added !== undefined;
  if (adds) checkNewScenario(story, added);
  const changing = Boolean(scenario) && !adds && asked.some(({ gherkin }) => gherkin !== undefined);
  const question =
    request.question ||
    known.question ||
    (adds && `Should the story gain the scenario “${scenarioName(added)}”?`) ||
    (scenario && changing ? `Should “${scenarioName(scenario.gherkin)}” change as proposed?` : '');
  if (!question) throw new Failure('invalid-input', 'A brief needs a question (--question TEXT).');
  if (asked.length === 0)
    throw new Failure('invalid-input', 'A brief needs at least one option to choose from.');

  const options = asked.map((option, at): BriefOption => ({
    number: at + 1,
    text: oneLine(option.text),
    consequence: oneLine(option.consequence || effectOf(option, known, changing, adds)),
    gherkin: option.gherkin === undefined ? undefined : storyGherkin(option.gherkin, story.language),
    ticked: false,
  }));
  const quoted = draftSource(
    story.draft,
    [question, scenario?.gherkin, added, ...options.map(({ text }) => text)].join(' '),
  );
  return {
    format: BRIEF_FORMAT,
    id: newId(),
    story: story.id,
    to: request.to,
    ...stamp,
    blocking: request.blocking,
    about: known.about,
    basis: scenario && derivedId(scenario.gherkin),
    adds: adds || undefined,
    draftedBy: request.draftedBy || undefined,
    question: oneLine(question),
    options,
    notes: '',
    prose: {
      context: blocks(contextOf(story, quoted), request.context && paragraphs(request.context)),
      sources: blocks(quoted, ...known.sources) || 'The story has no draft to quote.',
      ambiguity: paragraphs(
        request.ambiguity || (adds && !known.question ? 'No scenario shows this case.' : known.ambiguity),
      ),
      blocks: paragraphs(request.blocks || known.blocks),
      recommendation: paragraphs(request.recommendation || 'The asker makes no recommendation.'),
      outOfScope: request.outOfScope ? paragraphs(request.outOfScope) : exclusionsOf(story),
    },
  };
}
