import { Option, type Command } from 'commander';
import { action, call } from '../host/action';

export function addWorkspaceCommands(program: Command): void {
  action(
    program
      .command('init')
      .description('make a workspace in the current folder')
      .option('--specs <folder>', 'where settings, stories, briefs and locks go (default: specs)')
      .option('--features <folder>', 'where feature files go (default: features)')
      .addOption(
        new Option('--example', 'fill it with the example stories and their small product').conflicts([
          'specs',
          'features',
        ]),
      ),
    async ({ specs, features, example }: { specs?: string; features?: string; example?: boolean }) => {
      const made = await call('workspace.init', { specs, features, example });
      const text = made.created
        ? `Made a workspace: stories go in ${made.specs}/, feature files in ${made.features}/.\nNext: “amigos import FILE” or “amigos serve”.`
        : `${made.root} is a workspace already.`;
      return { json: made, text };
    },
  );
}
