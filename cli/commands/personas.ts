import { InvalidArgumentError, Option, type Command } from 'commander';
import { action } from '../host/action';
import type { ModelsFlags } from '../personas/models';
import type { RefineFlags } from '../personas/refine';
import { effortSchema } from '../../shared/story/models';
import { PERSONAS, seatSchema } from '../../shared/story/personas';
import { providerSchema } from '../../shared/story/providers';

const ROLES = seatSchema.options;

const WHOLE_ROUND = ['all', 'offline', 'showRequest', 'role', 'reply', 'again', 'answer'];

const REFINE_HELP = `
With no model set up (see "amigos models"), the built-in rules review the story.
With no key, --ask and --answer carry a round to any chat and back.
Each persona's work is saved when it finishes, and a persona that has seen the story
as it stands is not asked again. So after a failure or Ctrl-C, the same command resumes.

Examples:
  amigos refine story.md --offline
  amigos refine STORY --role tester --reply "Cover the case of an expired card"
  amigos refine STORY --role blind-spot
  amigos refine --all
  amigos refine STORY --ask > request.txt
  amigos refine STORY --answer reply.txt --reviewer "Company chat"`;

const MODELS_HELP = `
Keys come from the environment: ANTHROPIC_API_KEY (with ANTHROPIC_BASE_URL for a gateway),
and AMIGOS_ENDPOINT_KEY if your own server needs one. The rest is kept in your own
settings, which the app shares, and never in the repository.

Examples:
  amigos models --list
  amigos models --use claude-opus-5-6 --effort high --role tester
  amigos models --endpoint http://localhost:11434/v1 --use qwen2.5:14b`;

function positive(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

export function addPersonasCommands(program: Command): void {
  action(
    program
      .command('refine')
      .description(
        `run the round table: ${Object.values(PERSONAS)
          .map(({ name }) => name)
          .join(', ')}`,
      )
      .argument('[story|file...]', 'a story’s id, title or tag, or a file to import first')
      .option('--all', 'every story that is neither approved nor archived')
      .option('--offline', 'use the built-in rules, even if a model is set up')
      .addOption(new Option('--role <role>', 'ask this persona alone').choices(ROLES))
      .option('--reply <text>', 'say something to the persona that --role names')
      .option('--again', 'ask even if nothing has changed since the last round')
      .addOption(
        new Option('--show-request', 'print what would be sent to the model, and send nothing').conflicts([
          'offline',
          'all',
        ]),
      )
      .addOption(
        new Option('--ask', 'print one request for the round, to carry to any chat; needs no key').conflicts([
          'all',
          'offline',
          'showRequest',
          'answer',
        ]),
      )
      .addOption(
        new Option('--answer <file>', 'take in that chat’s reply; - is standard input').conflicts([
          'all',
          'offline',
          'showRequest',
          'role',
          'reply',
          'again',
        ]),
      )
      .option('--reviewer <name>', 'who wrote that reply; its proposals carry the name')
      .addOption(
        new Option('--why <id>', 'ask its persona why it brings up that item').conflicts([
          ...WHOLE_ROUND,
          'options',
        ]),
      )
      .addOption(new Option('--options <id>', 'ask its persona for other options').conflicts(WHOLE_ROUND))
      .addOption(
        new Option(
          '--amend <id>',
          'propose that question’s amendments in the locked stories that it affects',
        ).conflicts([...WHOLE_ROUND, 'ask', 'why', 'options']),
      )
      .addHelpText('after', REFINE_HELP),
    async (names: string[], flags: RefineFlags) => (await import('../personas/refine')).refine(names, flags),
  );

  action(
    program
      .command('models')
      .description('show or choose the models that the personas run on')
      .option('--list', 'test the connection, and list the provider’s models')
      .option('--use <model>', 'use this model')
      .addOption(new Option('--role <role>', 'for this persona only').choices(ROLES))
      .addOption(new Option('--effort <level>', 'how hard the model thinks').choices(effortSchema.options))
      .addOption(
        new Option(
          '--provider <name>',
          'whose model it is (default: as before, or your server with --endpoint)',
        ).choices(providerSchema.options),
      )
      .option('--endpoint <url>', 'the address of an OpenAI-compatible server')
      .option(
        '--anthropic-workspace <id>',
        'for an Anthropic key that spans several workspaces; "" removes it',
      )
      .option('--timeout <seconds>', 'how long a model may be silent', positive)
      .option('--max-tokens <count>', 'the longest answer, with its reasoning', positive)
      .option('--reset', 'go back to the defaults, for one persona with --role')
      .addHelpText('after', MODELS_HELP),
    async (flags: ModelsFlags) => (await import('../personas/models')).models(flags),
  );
}
