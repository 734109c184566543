import { readFileSync } from 'node:fs';
import { Option, type Command } from 'commander';
import type { BriefRequestInput, Raised } from '../../shared/briefs/request';
import { Failure } from '../../shared/contract/failure';
import { decodeText } from '../../shared/text/decode-text';
import { readUpload, type Report } from '../host/action';

export interface BriefNewFlags {
  question?: string;
  option?: string[];
  consequence?: string[];
  to: 'developer' | 'owner';
  about?: string;
  change?: string;
  scenario?: string;
  context?: string;
  blocks?: string;
  recommend?: string;
  canWait?: boolean;
  as?: string;
}

const EXAMPLES = `
Examples:
  amigos brief new STORY --question "Is a timeout retried?" \\
    --option "Retry it once" --consequence "The card may be charged twice" \\
    --option "Never retry it" --consequence "The customer has to pay again by hand"
  amigos brief new STORY --about @scn-ID --change proposed.txt --context "The bank allows two tries"
  amigos brief new STORY --scenario new.txt --context "Nothing covers an expired card"`;

/** Declares `new` under `brief`, for the full command and for the gate script alike. */
export function declareBriefNew(brief: Command): Command {
  return brief
    .command('new')
    .description('stop and ask: raise a clarification brief')
    .argument('<story>', 'its id, title or tag')
    .option('--question <text>', 'one question that an option answers')
    .option('--option <text...>', 'a possible answer; give two or more')
    .option('--consequence <text...>', 'what follows from each option, in the same order')
    .addOption(
      new Option('--to <role>', 'who should answer').choices(['developer', 'owner']).default('owner'),
    )
    .option('--about <id>', 'the question, unspecified column or scenario that it is about')
    .option(
      '--change <file>',
      'new text for that scenario, adopted by the first option (- for standard input)',
    )
    .option('--scenario <file>', 'a new scenario, added by the first option (- for standard input)')
    .option('--context <text>', 'what you were doing, and what you found')
    .option('--blocks <text>', 'what cannot go on until it is answered')
    .option('--recommend <text>', 'the option that you would choose, and why')
    .option('--can-wait', 'you can go on meanwhile, so it is listed after the blocking ones')
    .option('--as <name>', 'who asks (default: your name)')
    .addHelpText('after', EXAMPLES);
}

function readGherkin(file: string): string {
  if (file === '-' && process.stdin.isTTY)
    throw new Failure('usage', 'Pipe the scenario in, or name a file.');
  return decodeText(file === '-' ? readFileSync(0) : Buffer.from(readUpload(file).base64, 'base64')).text;
}

export function askedOptions({
  option = [],
  consequence = [],
}: Partial<BriefNewFlags>): BriefRequestInput['options'] {
  if (consequence.length > 0 && consequence.length !== option.length)
    throw new Failure('usage', 'Give one --consequence for each --option, or none.');
  return option.map((text, at) => ({ text, consequence: consequence[at] }));
}

export function briefRequest(story: string, flags: BriefNewFlags): BriefRequestInput {
  const { question, to, about, context, blocks, as } = flags;
  return {
    ...{ story, question, to, about, context, blocks, as },
    options: askedOptions(flags),
    change: flags.change === undefined ? undefined : readGherkin(flags.change),
    scenario: flags.scenario === undefined ? undefined : readGherkin(flags.scenario),
    recommendation: flags.recommend,
    blocking: !flags.canWait,
  };
}

export function raisedReport(raised: Raised): Report {
  const lines = [
    `Raised brief ${raised.id}: ${raised.file}`,
    ...raised.flags.map(({ message }) => `Flagged: ${message}`),
    'Commit and push that file, so that it reaches the inbox. Leave the scenarios as they are until it is answered.',
  ];
  return { json: raised, text: lines.join('\n') };
}
