import { z } from 'zod';
import { readTableFile } from '../../core/tables/read-table-file';
import { Failure } from '../../shared/contract/failure';
import { blocks } from '../../shared/markdown/print';
import { notRejected } from '../../shared/story/item';
import { analyseTable } from '../../shared/tables/analyse';
import { problemsOf, tableText, type Source } from '../tables/report';
import { listed, storyInput, tool } from './tool';

function analysed(sources: Source[]): string {
  const reports = sources.map((source) => {
    const result = { ...source, analysis: analyseTable(source.table) };
    const problems = problemsOf(result).map(({ message }) => message);
    return blocks(tableText(result), listed('Cells that cannot be read', problems));
  });
  return blocks(...reports);
}

export const tableTool = tool({
  name: 'analyse_table',
  title: 'Analyse decision tables',
  description:
    'Computes which cases a decision table leaves unspecified and which rules conflict. Give “story” for its tables, or “text” for a table of your own. It changes nothing.',
  input: z.object({
    story: storyInput.optional(),
    text: z
      .string()
      .optional()
      .describe('A table as Markdown, CSV or DMN: conditions first, the outcome last'),
  }),
  async run({ story, text }, { call }) {
    if (text) return analysed(await readTableFile(Buffer.from(text), 'table'));
    if (!story) throw new Failure('invalid-input', 'Give a story or a table’s text.');
    const { tables } = (await call('story.get', { story })).story;
    const sources = notRejected(tables).map((table) => ({ table, notes: [] }));
    return analysed(sources) || 'This story has no decision table.';
  },
});
