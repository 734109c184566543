import type { CompletionSource } from '@codemirror/autocomplete';
import type { KnownStep } from '../../shared/api/checks';
import { isStepKind, lineStartOf } from '../../shared/gherkin/keywords';

/** After a keyword, offers the steps that the repository already has, since those may have code. */
export function completeSteps(language: string, known: () => KnownStep[]): CompletionSource {
  return ({ state, pos, explicit }) => {
    const line = state.doc.lineAt(pos);
    const typed = line.text.slice(0, pos - line.from).trimStart();
    const found = lineStartOf(typed, language);
    const keyword = found && isStepKind(found.kind) && found.start;
    if (!keyword || (!explicit && typed.length < keyword.length + 2)) return null;
    return {
      from: pos - typed.length + keyword.length,
      options: known().map(({ text, hasCode }) => ({
        label: text,
        detail: hasCode ? 'has code' : undefined,
        boost: hasCode ? 10 : 0,
      })),
      validFor: /.*/,
    };
  };
}
