import { EditorState, type Extension, type Range } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import { gherkinTokens } from '../ui/gherkin-tokens';

function decorations(state: EditorState, language: string): DecorationSet {
  const marks: Range<Decoration>[] = [];
  gherkinTokens(state.doc.toString(), language).forEach((tokens, line) => {
    let at = state.doc.line(line + 1).from;
    for (const { text, kind } of tokens) {
      if (kind && text) marks.push(Decoration.mark({ class: `gherkin-${kind}` }).range(at, at + text.length));
      at += text.length;
    }
  });
  return Decoration.set(marks);
}

/** The same colours as on the cards, in any Gherkin language. */
export function highlight(language: string): Extension {
  return [
    EditorState.tabSize.of(2),
    EditorView.decorations.compute(['doc'], (state) => decorations(state, language)),
  ];
}
