import { z } from 'zod';
import { readTableFile } from '../../core/tables/read-table-file';
import { printDecisions, printTrial } from '../../shared/across/print';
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
    'Computes what decision tables decide. With no input: every decision across the stories, with its conditions, and where stories contradict each other. With “decision” and “conditions”: the outcome of that case and who decided it, or that nobody has. With “story” or “text”: the unspecified cases and conflicts of those tables.',
  input: z.object({
    decision: z.string().optional().describe('The name of an outcome, such as “Late fee”'),
    conditions: z
      .array(z.object({ name: z.string(), value: z.string() }))
      .optional()
      .describe('The case to try: a value for each of the decision’s conditions'),
    story: storyInput.optional(),
    text: z
      .string()
      .optional()
      .describe('A table as Markdown, CSV or DMN: conditions first, the outcome last'),
  }),
  async run({ decision, conditions, story, text }, { call }) {
    if ([decision, story, text].filter(Boolean).length > 1)
      throw new Failure('invalid-input', 'Give only one of “decision”, “story” and “text”.');
    if (conditions?.length) {
      if (!decision) throw new Failure('invalid-input', 'Name the decision that the conditions are for.');
      const values = Object.fromEntries(conditions.map(({ name, value }) => [name, value]));
      return printTrial(await call('across.try', { decision, conditions: values }));
    }
    if (text) return analysed(await readTableFile(Buffer.from(text), 'table'));
    if (!story) return printDecisions(await call('across.decisions', { decision: decision || undefined }));
    const { tables } = (await call('story.get', { story })).story;
    const sources = notRejected(tables).map((table) => ({ table, notes: [] }));
    return analysed(sources) || 'This story has no decision table.';
  },
});
