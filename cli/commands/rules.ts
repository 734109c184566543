import { Argument, type Command } from 'commander';
import type { Settling } from '../../shared/api/across';
import { action } from '../host/action';

const WAYS: Settling[] = ['narrow', 'prevail', 'yield', 'amend'];

export function addRulesCommands(program: Command): void {
  const rules = program
    .command('rules')
    .description('try a case against all stories’ tables, and settle where they disagree');
  action(
    rules
      .command('try')
      .description('say what is decided for one case, where and by whom; exit 1 unless it is decided')
      .argument('<outcome>', 'what is decided, as “amigos table --all” names it')
      .argument('[conditions...]', 'such as Tier=gold "Notice=36 hours"'),
    async (decision: string, pairs: string[]) => (await import('../story/rules')).tryCase(decision, pairs),
  );
  action(
    rules
      .command('settle')
      .description('settle a contradiction between two stories')
      .argument('<story>', 'a story’s id, title or tag')
      .argument('<other>', 'the other story’s id, or the contradiction’s')
      .addArgument(
        new Argument('<how>', 'narrow this story; let it prevail, or yield; amend the other').choices(WAYS),
      )
      .option('--reason <text>', 'why one takes precedence')
      .option('--as <name>', 'who decides (default: your name)'),
    async (story: string, other: string, how: Settling, flags: object) =>
      (await import('../story/rules')).settle(story, other, how, flags),
  );
  action(
    rules
      .command('names')
      .description('list the vocabulary, or say whether two names are the same thing')
      .argument('[names...]', 'two names, the one to use first')
      .option('--same', 'they are one thing')
      .option('--different', 'they are two things')
      .option('--forget', 'take back what was said of them')
      .option('--as <name>', 'who says so (default: your name)'),
    async (given: string[], flags: object) => (await import('../story/rules')).names(given, flags),
  );
}
