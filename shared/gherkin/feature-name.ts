/** Markdown with Gherkin, which cucumber-js runs beside plain feature files. */
export function isMarkdownFeature(file: string): boolean {
  return file.endsWith('.feature.md');
}

export function isFeatureName(file: string): boolean {
  return file.endsWith('.feature') || isMarkdownFeature(file);
}

/** Most runners skip Markdown, so a file of one syntax cannot stand in for a file of the other. */
export function isSameSyntax(file: string, other: string): boolean {
  return isMarkdownFeature(file) === isMarkdownFeature(other);
}
