import { describeImport } from '../../shared/api/describe-import';
import type { Conflict, ImportedStory, ImportResult } from '../../shared/api/import';
import { describePlace } from '../../shared/contract/failure';
import { SECTION_FATES } from '../../shared/import/entry';
import { IMPORT_NEWS_NAMES, type ImportNews } from '../../shared/story/imported';
import { note, type Report } from '../host/action';

async function differenceLines({ mine, theirs }: Conflict): Promise<string[]> {
  const { shortDiff } = await import('./formats');
  return shortDiff(mine.trimEnd(), theirs, Infinity).map((line) => `    ${line}`);
}

const howToChoose = (story: string): string =>
  `Choose with “amigos import --story ${story} --take SIDE”: mine (-), theirs (+) or both.`;

/** What an import left in a story for somebody to look at. */
export async function newsLines(story: string, { kind, before, after }: ImportNews): Promise<string[]> {
  const difference = await differenceLines({ mine: before, theirs: after });
  return [`${IMPORT_NEWS_NAMES[kind]}:`, ...difference, howToChoose(story)];
}

function sectionLines(sections: ImportResult['sections'] = []): string[] {
  return sections.map(({ file, line, heading, became, note: why }) =>
    [`${describePlace({ file, line })}: ${heading}`, `${SECTION_FATES[became]}${why ? `. ${why}` : ''}`].join(
      ' → ',
    ),
  );
}

/** Prints an import's notes, and gives the rest to print. `isChosen` says that conflicts were settled. */
export async function importReport(result: ImportResult, dryRun = false, isChosen = false): Promise<Report> {
  for (const { message, ...place } of result.notes) note(`${describePlace(place)}: ${message}`);
  const linesOf = async ({ id, outcome, key, title, conflict }: ImportedStory): Promise<string[]> => [
    [dryRun && outcome === 'added' ? ' '.repeat(id.length) : id, outcome.padEnd(9), key, title]
      .filter(Boolean)
      .join('  '),
    ...(conflict && !isChosen ? await differenceLines(conflict) : []),
  ];
  const rows = (await Promise.all(result.stories.map(linesOf))).flat();
  const open = isChosen ? [] : result.stories.filter(({ conflict }) => conflict);
  const advice = dryRun
    ? 'Where both sides changed, add --take SIDE: mine (-), theirs (+) or both.'
    : howToChoose(open[0] && open.length === 1 ? open[0].id : 'STORY');
  const sections = dryRun ? sectionLines(result.sections) : [];
  const lines = [
    ...(sections.length > 0 ? [...sections, ''] : []),
    ...rows,
    `${describeImport(result.stories)}.${dryRun ? ' Nothing was written.' : ''}`,
    ...(open.length > 0 ? [advice] : []),
  ];
  return { json: result, text: lines.join('\n') };
}
