import { InvalidArgumentError, type Command } from 'commander';
import { declareBriefNew } from '../briefs/brief-new';
import type * as reports from '../briefs/reports';
import { action, type Report } from '../host/action';

// Loaded on use, so that other commands do not pay for the briefs' schemas.
function lazily(name: keyof typeof reports): (first: never, second: never) => Promise<Report> {
  return async (first, second) => (await import('../briefs/reports'))[name](first, second);
}

function optionNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Give the option’s number, such as 2.');
  return Number(value);
}

export function addBriefsCommands(program: Command): void {
  const brief = program.command('brief').description('raise, read and answer clarification briefs');
  const offline = ['--offline', 'ask no model: show the closest passages and decide nothing'] as const;
  action(
    declareBriefNew(brief)
      .option('--draft', 'let the model write what you left out')
      .option(...offline),
    lazily('raise'),
  );
  action(
    brief
      .command('list')
      .description('the inbox, with briefs on fetched branches; takes in ticked answers')
      .argument('[story]', 'only this story’s briefs')
      .option('--open', 'only those that wait for somebody')
      .option('--fetch', 'fetch from the remote first'),
    lazily('list'),
  );
  action(
    brief.command('show').description('print a brief with its answers').argument('<id>'),
    lazily('show'),
  );
  action(
    brief
      .command('answer')
      .description('answer a brief; one on a remote branch is committed and pushed there')
      .argument('<id>')
      .option('--option <n>', 'choose this option', optionNumber)
      .option('--text <text>', 'answer in your own words')
      .option('--out-of-scope <reason>', 'rule it out of this story')
      .option('--impossible <reason>', 'the case cannot happen')
      .option('--defer <reason>', 'put it off; the reason shows in the export')
      .option('--withdraw <reason>', 'take the question back')
      .option('--why <text>', 'the reason for your answer')
      .option('--replace', 'take the place of the answers so far, as when the owner settles a disagreement')
      .option('--as <name>', 'who answers (default: your name)'),
    lazily('answer'),
  );
  action(
    brief
      .command('triage')
      .description('look for the answer to an open brief in the authorities')
      .argument('<id>')
      .option(...offline),
    lazily('triage'),
  );
  action(
    brief.command('snippet').description('print the instructions for AGENTS.md or CLAUDE.md'),
    lazily('snippet'),
  );
  action(
    program
      .command('hand-off')
      .description('print what is needed to build an approved story, with which steps have code')
      .argument('<story>', 'its id, title or tag'),
    lazily('handOff'),
  );
}
