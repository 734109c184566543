import { asLineStart, keywordOf, lineStartOf } from '../../shared/gherkin/keywords';

/** Mends what needs no model: a code fence, a Feature line, indentation, English keywords in another language's story. */
export function tidyGherkin(written: string, language: string): string {
  const unfenced = written.trim().replace(/^```\w*\n(.*)\n```$/s, '$1');
  const lines = (unfenced.includes('\n') ? unfenced : unfenced.replaceAll('\\n', '\n')).split(/\r\n?|\n/);
  // Indentation means something inside a doc string.
  if (lines.some((line) => /^\s*("""|```)/.test(line))) return lines.join('\n');
  return lines
    .map((line) => line.trim())
    .flatMap((line) => {
      const own = lineStartOf(line, language);
      const found = own ?? lineStartOf(line, 'en');
      if (!line || found?.kind === 'feature' || /^#\s*language:/.test(line)) return [];
      if (!found) return line.startsWith('|') ? `    ${line}` : line.startsWith('@') ? line : `  ${line}`;
      const { kind, start } = found;
      const text = own ? line : asLineStart(kind, keywordOf(language, kind)) + line.slice(start.length);
      return kind.startsWith('scenario') ? text : `${kind === 'examples' ? '\n' : ''}  ${text}`;
    })
    .join('\n');
}
