import { parse } from 'jsonc-parser';
import { scenarioName } from '../../shared/gherkin/parse-scenario';

function headline(entry: unknown): string[] {
  const { text, title, name, gherkin } = Object(entry) as Record<string, unknown>;
  const found =
    text ?? title ?? name ?? (typeof gherkin === 'string' && gherkin.includes('\n') && scenarioName(gherkin));
  return typeof found === 'string' && found ? [found] : [];
}

function fieldsOf(json: string): Record<string, unknown> {
  try {
    return Object(parse(json)) as Record<string, unknown>;
  } catch {
    // The parser forgives everything but nesting that overflows the stack.
    return {};
  }
}

/** What can be read of an answer that is still being written. It is for show: nothing of it is stored. */
export function readPartialAnswer(jsonSoFar: string): { says: string; items: string[] } {
  const { says, ...lists } = fieldsOf(jsonSoFar);
  return {
    says: typeof says === 'string' ? says : '',
    items: Object.values(lists).filter(Array.isArray).flat().flatMap(headline),
  };
}
