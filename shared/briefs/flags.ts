import { accepted } from '../story/item';
import type { Scenario, Story } from '../story/story';
import { compareWithScenarios } from '../tables/in-step';
import type { Brief } from './brief';

const AIM = 400;
const TOO_LONG = 500;
const OPEN_ENDED =
  /\b(thoughts|any (ideas|suggestions|feedback|comments)|anything else|what do you think|please (advise|clarify|explain)|(can|could) you (explain|describe|clarify|elaborate)|how (should|do|shall) (we|i) (proceed|handle|approach|deal)|what (should|do|shall) (we|i) do)\b|^(why|describe|explain|discuss)\b/i;

export interface BriefFlag {
  kind: 'too-long' | 'open-ended' | 'contradicts-table';
  message: string;
}

function wordCount({ prose, options, question }: Brief): number {
  const choices = options.flatMap(({ text, consequence, gherkin }) => [text, consequence, gherkin ?? '']);
  const words = [...Object.values(prose), ...choices, question].join(' ').split(/\s+/);
  return words.filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}

function openEnd({ question, options }: Brief): string | undefined {
  if (options.length < 2) return 'It offers only one option. Add the alternative.';
  if ((question.match(/[?？](\s|$)/g) ?? []).length > 1)
    return 'It asks several questions. Ask one at a time.';
  if (OPEN_ENDED.test(question)) return 'The question is open-ended. Ask which of the options holds.';
  return /[?？؟]/.test(question)
    ? undefined
    : 'It does not end in a question. Ask which of the options holds.';
}

/** What would block the approval if an option's scenario were taken. */
function tableFlags({ id, about, adds, options, by, at }: Brief, story: Story): BriefFlag[] {
  const subject = story.scenarios.find((one) => about?.kind === 'scenario' && one.id === about.id);
  // An answer about a column changes that column too.
  return (about?.kind === 'column' ? [] : options).flatMap(({ number, gherkin }) => {
    if (!gherkin) return [];
    const covers = !adds && subject?.covers ? { ...subject.covers, written: undefined } : undefined;
    const origin = { kind: 'answered' as const, by, at };
    const scenario: Scenario = { id, state: 'accepted', origin, gherkin, claim: subject?.claim, covers };
    return accepted(story.tables)
      .flatMap((table) => compareWithScenarios({ ...story, scenarios: [scenario] }, table).contradictions)
      .filter(({ certain }) => certain)
      .map(({ message }) => ({
        kind: 'contradicts-table' as const,
        message: `Option ${number} contradicts the story’s table. ${message} Choosing it means changing the table too.`,
      }));
  });
}

/** What makes a brief hard to answer in two minutes, or its answer hard to approve. */
export function flagsOf(brief: Brief, story?: Story): BriefFlag[] {
  const flags = story ? tableFlags(brief, story) : [];
  const words = wordCount(brief);
  if (words > TOO_LONG)
    flags.push({ kind: 'too-long', message: `It runs to ${words} words. Aim for ${AIM} or fewer.` });
  const message = openEnd(brief);
  if (message) flags.push({ kind: 'open-ended', message });
  return flags;
}
