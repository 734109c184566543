import { InvalidArgumentError, type Command } from 'commander';
import { action } from '../host/action';
import type { DecideOptions } from '../story/decide';

function optionNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give the number of an option, such as 1.');
  return Number(text);
}

const AS = ['--as <name>', 'who decides (default: your name)'] as const;

export function addStoryCommands(program: Command): void {
  action(
    program
      .command('status')
      .description("list the stories, or one story's items with their ids and what blocks it")
      .argument('[story]', "a story's id, title or tag")
      .option('--archived', 'list the archived stories too'),
    async (story: string | undefined, { archived }: { archived?: boolean }) => {
      const { backlogStatus, storyStatus } = await import('../story/status');
      return story ? storyStatus(story) : backlogStatus(Boolean(archived));
    },
  );

  for (const verb of ['accept', 'reject'] as const) {
    const command = program
      .command(verb)
      .description(
        `${verb} proposals, or ${verb === 'accept' ? 'keep' : 'withdraw'} stale items, by the ids that “amigos status STORY” lists`,
      )
      .argument('<id...>', "the ids of items, with or without their story's in front")
      .option('--all', `with a story alone: ${verb} its proposals, except splits and rewordings`)
      .option(...AS);
    if (verb === 'reject') command.option('--reason <text>', 'why; the personas see it in the next round');
    else command.option('--update', 'give stale items the words that follow from what changed');
    action(command, async (ids: string[], options: DecideOptions) =>
      (await import('../story/decide')).decide(verb, ids, options),
    );
  }

  action(
    program
      .command('answer')
      .description('settle a question, or a table’s gap or conflict, or fill in the value clause')
      .argument('<id>', "its id, with or without its story's in front")
      .argument('[text...]', 'your answer; for a column, one value for each outcome')
      .option('--option <number>', "choose one of the question's options", optionNumber)
      .option('--out-of-scope <reason>', 'this story does not cover it')
      .option('--impossible <reason>', 'it cannot happen')
      .option('--defer <reason>', 'decide later; the reason shows in the export')
      .option('--everything-else', 'give the same answer for every gap of that table')
      .option(
        '--depends-on <condition>',
        'split the column by a further condition; each text is CASE=OUTCOME',
      )
      .option('--reason <text>', 'why you answered so')
      .option(...AS)
      .addHelpText(
        'after',
        `
Examples:
  amigos answer k3f9x2 --option 2
  amigos answer k3f9x2 "After 30 days"
  amigos answer k3f9x2 --impossible "A guest has no account"
  amigos answer u4c1n0d2k8b refused --everything-else
  amigos answer u4c1n0d2k8b --depends-on "Tier (gold, silver)" "gold=100%" "silver=50%"
  amigos answer STORY actor "library member"     (or capability, or benefit)`,
      ),
    async (id: string, words: string[], options: object) =>
      (await import('../story/answer')).answer([id, ...words], options),
  );
}
