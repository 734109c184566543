import { dialects } from '@cucumber/gherkin';

const STEPS = ['given', 'when', 'then', 'and', 'but'] as const;
const HEADINGS = ['scenarioOutline', 'scenario', 'examples'] as const;
type Kind = (typeof STEPS)[number] | (typeof HEADINGS)[number] | 'feature';

/** The keyword of each kind that a model is told to use, as it opens a line. */
export function keywordsOf(language: string): Record<Kind, string> {
  const spelt = (kind: Kind): string[] => (dialects[language]?.[kind] ?? []).filter((word) => word !== '* ');
  const step = (kind: Kind): string => spelt(kind)[0] ?? '';
  const heading = (kind: Kind, at = 0): string => `${spelt(kind).at(at)}:`;
  return {
    ...{ given: step('given'), when: step('when'), then: step('then'), and: step('and'), but: step('but') },
    feature: heading('feature'),
    scenario: heading('scenario', -1),
    scenarioOutline: heading('scenarioOutline'),
    examples: heading('examples'),
  };
}

function opening(line: string, language: string): { kind: Kind; keyword: string } | undefined {
  return [...STEPS, ...HEADINGS, 'feature' as const]
    .flatMap((kind) =>
      (dialects[language]?.[kind] ?? []).map((word) => ({
        kind,
        keyword: STEPS.some((step) => step === kind) ? word : `${word}:`,
      })),
    )
    .find(({ keyword }) => line.startsWith(keyword));
}

/** Mends what needs no model: a code fence, a Feature line, indentation, English keywords in another language's story. */
export function tidyGherkin(written: string, language: string): string {
  const unfenced = written.trim().replace(/^```\w*\n(.*)\n```$/s, '$1');
  const lines = (unfenced.includes('\n') ? unfenced : unfenced.replaceAll('\\n', '\n')).split(/\r\n?|\n/);
  // Indentation means something inside a doc string.
  if (lines.some((line) => /^\s*("""|```)/.test(line))) return lines.join('\n');
  const keywords = keywordsOf(language);
  return lines
    .map((line) => line.trim())
    .flatMap((line) => {
      const own = opening(line, language);
      const found = own ?? opening(line, 'en');
      if (!line || found?.kind === 'feature' || /^#\s*language:/.test(line)) return [];
      if (!found) return line.startsWith('|') ? `    ${line}` : line.startsWith('@') ? line : `  ${line}`;
      const text = own ? line : keywords[found.kind] + line.slice(found.keyword.length);
      return found.kind.startsWith('scenario') ? text : `${found.kind === 'examples' ? '\n' : ''}  ${text}`;
    })
    .join('\n');
}
