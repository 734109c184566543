import type { Command } from 'commander';
import { replaceFile } from '../../core/files/replace-file';
import { action, call } from '../host/action';

export function addReportCommands(program: Command): void {
  action(
    program
      .command('report')
      .description("write one HTML page for people without the app: all stories, or one story's sheet")
      .argument('[story]', "a story's id, title or tag")
      .option('--out <file>', 'where to write it (default: amigos-NAME.html)'),
    async (story: string | undefined, { out }: { out?: string }) => {
      const { name, html } = await call('report.html', { story });
      const file = out ?? name;
      replaceFile(file, html);
      return { json: { file }, text: `Wrote ${file}.` };
    },
  );
}
