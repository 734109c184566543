import type { Feature } from '@cucumber/messages';
import { behaveSyntax } from './behave';
import { isMarkdownFeature } from './feature-name';
import { fromMarkdown } from './from-markdown';
import { parseGherkin, type SyntaxFault } from './parse-scenario';
import { placedIn, type Placed } from './walk';

export interface ReadFeature {
  /** Missing where the file has a fault, or holds nothing but comments. */
  feature?: Feature;
  scenarios: Placed[];
  faults: SyntaxFault[];
}

// Java and Python runners start a new line at these, so a "comment" could carry a live tag or step.
// eslint-disable-next-line no-control-regex
const HIDDEN_BREAK = /[\r\v\f\x1c-\x1e\x85\u2028\u2029](?=[^\S\n]*\S)/;

function hiddenBreak(text: string): SyntaxFault | undefined {
  const found = HIDDEN_BREAK.exec(text);
  if (!found) return undefined;
  const code = found[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return {
    line: text.slice(0, found.index).split('\n').length,
    message: `Some runners break this line at the character U+${code} and others do not. Use LF or CRLF line endings.`,
  };
}

/** Reads a feature file's text, refusing what runners would read in different ways. */
export function readFeature(text: string, language?: string): ReadFeature {
  const hidden = hiddenBreak(text);
  if (hidden) return { scenarios: [], faults: [hidden] };
  const { parsed, faults } = parseGherkin(text, language);
  const behave = parsed ? undefined : behaveSyntax(text);
  if (behave) return { scenarios: [], faults: [behave.fault] };
  const feature = parsed?.feature;
  return feature ? { feature, scenarios: placedIn(feature), faults } : { scenarios: [], faults };
}

export interface ReadFile extends ReadFeature {
  /** In plain Gherkin, with the file's own line numbers. */
  text: string;
  /** The file as it is written, where that is Markdown. */
  markdown?: string;
}

/** Reads a feature file in the syntax that its name stands for. */
export function readFeatureAs(file: string, written: string): ReadFile {
  if (!isMarkdownFeature(file)) return { text: written, ...readFeature(written) };
  const { text, language, faults } = fromMarkdown(written);
  return {
    text,
    markdown: written,
    ...(faults[0] ? { scenarios: [], faults } : readFeature(text, language)),
  };
}
