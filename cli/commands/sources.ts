import { existsSync, statSync } from 'node:fs';
import { Argument, type Command } from 'commander';
import type { SourceList } from '../../shared/api/sources';
import type { Upload } from '../../shared/contract/command';
import { prefixLines } from '../../shared/markdown/print';
import {
  codeReadsOf,
  describeExtent,
  describeRead,
  SOURCE_NAMES,
} from '../../shared/sources/describe-source';
import { FILE_LIMITS, refuseLargeAttachment } from '../../shared/sources/limits';
import { plural } from '../../shared/text/plural';
import { action, call, readUpload } from '../host/action';

const STORY = ['<story>', "a story's id, title or tag"] as const;
const AS = ['--as <name>', 'who does it (default: your name)'] as const;

function uploadOf(file: string): Upload {
  if (existsSync(file)) refuseLargeAttachment(file, statSync(file).size);
  return readUpload(file);
}

function sourceLines({ sources, pictures, glossary, steps, notes }: SourceList, withText: boolean): string[] {
  const row = (kind: string, what: string, text?: string): string =>
    `${kind.padEnd(12)}${what}${withText && text ? `\n${prefixLines(text, '    ')}\n` : ''}`;
  return [
    ...sources.map((source) =>
      row(
        SOURCE_NAMES[source.kind],
        `${source.file} (${describeExtent(source)})`,
        source.excerpts.map(({ heading, text }) => (heading ? `[${heading}]\n${text}` : text)).join('\n\n'),
      ),
    ),
    ...pictures.map((file) => row('Picture', file)),
    ...(glossary ? [row('Glossary', glossary.file, glossary.text)] : []),
    ...(steps.count > 0 ? [row('Steps', plural(steps.count, 'existing step'), steps.text)] : []),
    ...notes.map((note) => row('Note', note)),
  ];
}

const describeConsent = (allowed: boolean): string =>
  allowed
    ? 'The Technician may read this workspace’s tracked code, and what it reads goes to your model. “amigos code deny” ends that.'
    : 'The Technician does not read this workspace’s code. “amigos code allow” lets it.';

export function addSourcesCommands(program: Command): void {
  action(
    program
      .command('attach')
      .description(
        'add pictures, PDF, Word, spreadsheets or transcripts to a story, for the personas to read',
      )
      .argument(...STORY)
      .argument(
        '<file...>',
        `up to ${FILE_LIMITS.megabytes} MB each; a name that is attached already is replaced`,
      )
      .option(...AS),
    async (story: string, files: string[], { as }: { as?: string }) => {
      const json = await call('sources.attach', { story, files: files.map(uploadOf), as });
      return { json, text: json.files.map((file) => `Attached ${file}`).join('\n') };
    },
  );

  action(
    program
      .command('detach')
      .description('remove attachments from a story')
      .argument(...STORY)
      .argument('<file...>', 'their names or paths')
      .option(...AS),
    async (story: string, files: string[], { as }: { as?: string }) => {
      const json = await call('sources.detach', { story, files, as });
      return { json, text: json.files.map((file) => `Removed ${file}`).join('\n') };
    },
  );

  action(
    program
      .command('sources')
      .description('list what the personas read about a story, and the code that they have read')
      .argument(...STORY)
      .option('--text', 'also print the text that is sent'),
    async (story: string, { text }: { text?: boolean }) => {
      const list = await call('sources.list', { story });
      const { allowed } = await call('sources.code', {});
      const read = codeReadsOf((await call('story.get', { story })).story);
      const lines = sourceLines(list, Boolean(text));
      return {
        json: { ...list, code: { allowed, read } },
        text: [
          ...(lines.length > 0 ? lines : ['The personas have only the story to go by.']),
          '',
          describeConsent(allowed),
          ...read.map((each) => `  ${describeRead(each)}`),
        ].join('\n'),
      };
    },
  );

  action(
    program
      .command('code')
      .description('let the Technician read this workspace’s code, or stop it')
      .addArgument(
        new Argument('[consent]', 'left out, it says how things stand').choices(['allow', 'deny']),
      ),
    async (consent: string | undefined) => {
      const json = await (consent
        ? call('sources.allowCode', { allowed: consent === 'allow' })
        : call('sources.code', {}));
      return { json, text: describeConsent(json.allowed) };
    },
  );
}
