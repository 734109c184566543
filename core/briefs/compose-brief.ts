import { BRIEF_FORMAT, type Brief, type BriefOption } from '../../shared/briefs/brief';
import type { AskedOption, BriefRequest } from '../../shared/briefs/request';
import { knownAbout, type Known } from '../../shared/briefs/subject';
import { Failure } from '../../shared/contract/failure';
import { idTagsIn, isIdTag } from '../../shared/gherkin/id-tags';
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

export function askedOptions(request: BriefRequest, known: Known): AskedOption[] {
  const options = request.options.length > 0 ? request.options : known.options;
  if (request.change === undefined) return options;
  if (known.about?.kind !== 'scenario')
    throw new Failure('invalid-input', 'Say which scenario the change is for (--about ID).');
  const [first = { text: 'Change the scenario as proposed' }, ...rest] = options;
  const others = rest.length > 0 ? rest : [{ text: 'Keep the scenario as it is' }];
  return [{ ...first, gherkin: request.change }, ...others];
}

/** Where the asker gave no consequence, the brief says what the choice does to the story. */
function effectOf({ text, gherkin }: AskedOption, known: Known, changing: boolean): string {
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
  const changing = Boolean(scenario) && asked.some(({ gherkin }) => gherkin !== undefined);
  const question =
    request.question ||
    known.question ||
    (scenario && changing ? `Should “${scenarioName(scenario.gherkin)}” change as proposed?` : '');
  if (!question) throw new Failure('invalid-input', 'A brief needs a question (--question TEXT).');
  if (asked.length === 0)
    throw new Failure('invalid-input', 'A brief needs options to choose from (--option TEXT, for each one).');

  const options = asked.map((option, at): BriefOption => ({
    number: at + 1,
    text: oneLine(option.text),
    consequence: oneLine(option.consequence || effectOf(option, known, changing)),
    gherkin: option.gherkin === undefined ? undefined : storyGherkin(option.gherkin, story.language),
    ticked: false,
  }));
  const quoted = draftSource(
    story.draft,
    [question, scenario?.gherkin, ...options.map(({ text }) => text)].join(' '),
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
    draftedBy: request.draftedBy || undefined,
    question: oneLine(question),
    options,
    notes: '',
    prose: {
      context: blocks(contextOf(story, quoted), request.context && paragraphs(request.context)),
      sources: blocks(quoted, ...known.sources) || 'The story has no draft to quote.',
      ambiguity: paragraphs(request.ambiguity || known.ambiguity),
      blocks: paragraphs(request.blocks || known.blocks),
      recommendation: paragraphs(request.recommendation || 'The asker makes no recommendation.'),
      outOfScope: request.outOfScope ? paragraphs(request.outOfScope) : exclusionsOf(story),
    },
  };
}
