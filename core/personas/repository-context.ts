import type { Source, StorySources } from '../../shared/sources/source';
import { SEATS, type Seat, type SeatEntry } from '../../shared/story/personas';
import type { Story } from '../../shared/story/story';
import { describeVocabulary } from '../across/vocabulary';
import { relevantSteps } from '../checks/relevant-steps';
import { asData } from '../models/ask-model';
import { glossaryOf } from '../sources/glossary';
import type { Workspace } from '../workspace/workspace';

const KINDS: Record<Source['kind'], string> = {
  authority: 'authority',
  decision: 'decisions made in another story',
  document: 'document that the draft names',
  attachment: 'attachment',
  scenario: 'locked scenarios',
};

function describeSource({ file, kind, name, cut, excerpts }: Source): string {
  const about = [KINDS[kind], name && JSON.stringify(name), cut && 'in part'].filter(Boolean).join(', ');
  const passages = excerpts.map(({ text, heading, scenario }, at) => {
    const marks = [heading !== excerpts[at - 1]?.heading && heading, scenario && `scenario id: ${scenario}`];
    const mark = marks.filter(Boolean).join('; ');
    return mark ? `[${mark}]\n${text}` : text;
  });
  return [`=== ${file} (${about})`, ...passages].join('\n\n');
}

/** What the repository holds for these seats. It seldom changes between rounds, so it can be cached. */
export async function repositoryContext(
  workspace: Workspace,
  story: Story,
  seats: Seat[],
  { sources, pictures }: StorySources,
): Promise<string | undefined> {
  const writesExamples = seats.some((seat) => (SEATS[seat] as SeatEntry).fields.includes('scenarios'));
  const wording = writesExamples ? (await relevantSteps(workspace, story)).text : undefined;
  const glossary = glossaryOf(workspace);
  const blocks = {
    glossary: glossary && `=== ${glossary.file}\n\n${glossary.text}`,
    vocabulary: seats.includes('tester') ? describeVocabulary(workspace, story.draft) : undefined,
    sources: sources.map(describeSource).join('\n\n'),
    pictures: pictures.map(({ file }) => file).join('\n'),
    steps: wording?.steps,
    'related-scenarios': wording?.scenarios,
  };
  const parts = Object.entries(blocks).flatMap(([tag, text]) => (text ? asData(tag, text) : []));
  return parts.join('\n\n') || undefined;
}
