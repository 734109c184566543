import type { Command } from 'commander';
import { Failure } from '../../shared/contract/failure';
import { action } from '../host/action';
import type * as Actions from '../lock/actions';
import { addKeyCommands } from '../lock/keys';
import { addVerifyCommand } from '../lock/verify';

const AS = ['--as <name>', 'who approves (default: your name)'] as const;
const STORY = "a story's id, title or tag";

function later<Name extends 'approve' | 'exportStories' | 'lock' | 'restore' | 'retire'>(
  name: Name,
): (typeof Actions)[Name] {
  const run = async (...args: unknown[]): Promise<unknown> =>
    Reflect.apply((await import('../lock/actions'))[name], undefined, args);
  return run as (typeof Actions)[Name];
}

export function addLockCommands(program: Command): void {
  action(
    program
      .command('approve')
      .description('approve a story’s stated and accepted scenarios, or its pending amendment')
      .argument('[story]', `${STORY} (with --spacing, the default is every story)`)
      .option(...AS)
      .option('--defer-open <reason>', 'defer what is still open; the reason shows in the export')
      .option('--reason <text>', 'for an amendment: why it is added, or the old expectation was wrong')
      .option('--no-pending', 'leave the pending tag off new and changed scenarios')
      .option('--spacing', 'approve only the doc strings that a formatter has re-spaced in the feature files')
      .option('--dry-run', 'show what would be approved'),
    async (
      story: string | undefined,
      { spacing, ...options }: Actions.ApproveOptions & { spacing?: boolean },
    ) => {
      if (spacing) return (await import('../lock/spacing')).approveSpacing(story ? [story] : [], options);
      if (story === undefined) throw new Failure('usage', 'Name the story to approve: amigos approve STORY.');
      return later('approve')(story, options);
    },
  );
  action(
    program
      .command('export')
      .description('write the approved stories’ feature files, locks and hand-off pages')
      .argument('[story...]', `${STORY} (default: every approved story)`)
      .option('--dry-run', 'show the diff and write nothing')
      .option('--ignore-lint', 'export even what gherkin-lint objects to'),
    later('exportStories'),
  );
  action(
    program
      .command('lock')
      .description('adopt existing feature files as approved stories; only id tags are added')
      .argument('[path...]', 'feature files or folders (default: the features folder)')
      .option(...AS),
    later('lock'),
  );
  addVerifyCommand(program);
  action(
    program
      .command('amend')
      .description('take a feature file’s drift into its story, as an amendment that waits for approval')
      .argument('[story...]', `${STORY} (default: every story with drift)`)
      .option('--discard', 'instead, drop the story’s pending amendment'),
    async (stories: string[], { discard }: { discard?: boolean }) => {
      const actions = await import('../lock/actions');
      if (!discard) return actions.amend(stories);
      if (!stories[0] || stories.length > 1) throw new Failure('usage', '--discard takes one story.');
      return actions.discard(stories[0]);
    },
  );
  action(
    program
      .command('restore')
      .description('put the approved text back in the feature files')
      .argument('[story...]', `${STORY} (default: every story with drift)`),
    later('restore'),
  );
  action(
    program
      .command('retire')
      .description('withdraw approved scenarios, or a whole story with its feature file')
      .argument('<story>', `${STORY}, or a scenario’s id`)
      .argument('[scenario...]', 'ids or names of scenarios (default: all)')
      .requiredOption('--reason <text>', 'why it is no longer expected')
      .option(...AS),
    later('retire'),
  );
  addKeyCommands(program);
}
