import { idTagsIn } from '../../../shared/gherkin/id-tags';
import { mapSides, mergeOutlines, type Part, type Sides } from './outline';

/** A page's sections, their paragraphs, and those paragraphs' lines with a list's nested ones under them. */
function outlineOf(text: string): Part {
  const page: Part = { key: 'page', text: '', parts: [] };
  for (const paragraph of text.trimEnd().split('\n\n')) {
    const section = page.parts.at(-1);
    if (!section || paragraph.startsWith('#')) {
      page.parts.push({ key: section ? paragraph : 'title', text: paragraph, parts: [] });
      continue;
    }
    const lines: Part[] = [];
    for (const line of paragraph.split('\n')) {
      const siblings = (line.startsWith('  - ') && lines.at(-1)?.parts) || lines;
      const [tag] = line.trimStart().startsWith('- ') ? idTagsIn(line.replaceAll('`', ' ')) : [];
      siblings.push({ key: tag ?? line, text: line, parts: [] });
    }
    section.parts.push({ key: `${section.key} ${section.parts.length}`, text: '', parts: lines });
  }
  return page;
}

const linesOf = ({ text, parts }: Part): string[] => [text, ...parts.flatMap(linesOf)];

/** Merges a hand-off page line by line, keeping each scenario under its claim. */
export function mergePage(texts: Sides<string>): string | undefined {
  const paragraphs = mergeOutlines(mapSides(texts, outlineOf))?.parts.flatMap((section) => [
    section.text,
    ...section.parts.map(({ parts }) => parts.flatMap(linesOf).join('\n')),
  ]);
  return paragraphs && `${paragraphs.join('\n\n')}\n`;
}
