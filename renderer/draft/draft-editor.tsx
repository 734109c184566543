import { history, historyKeymap, insertNewline, standardKeymap } from '@codemirror/commands';
import { Compartment, Transaction, type ChangeSpec } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { useImperativeHandle, useLayoutEffect, useRef, type ReactNode, type Ref } from 'react';
import type { MarkedDraft, PassageUse } from '../../shared/basis/passage-uses';
import { pastedFiles } from '../sources/use-attaching';
import { markdownLook } from './markdown-look';
import { chosenIn, Marked, nextPassage, passageMarks, setPassages } from './passage-marks';
import { VerbatimText, withLineFeeds } from './verbatim-text';

const PLACEHOLDER = `As a …, I want …, so that …

Add whatever you already know: rules in a list, examples as Given, When, Then, a table. Rough is fine.`;

export interface DraftCursor {
  /** Puts the cursor in the next passage that fits. */
  goTo: (fits: (use: PassageUse) => boolean) => void;
  keepInView: () => void;
}

interface DraftEditorProps {
  text: string;
  language: string;
  marked?: MarkedDraft;
  ref: Ref<DraftCursor>;
  onChange: (text: string) => void;
  onBlur: () => void;
  onChoose: (use: PassageUse | undefined) => void;
}

const look = new Compartment();

/** The least that turns one text into the other, so that the cursor and the undo history keep their places. */
function changeBetween(was: string, now: string): ChangeSpec {
  const shorter = Math.min(was.length, now.length);
  let [from, tail] = [0, 0];
  while (from < shorter && was[from] === now[from]) from++;
  while (tail < shorter - from && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return { from, to: was.length - tail, insert: now.slice(from, now.length - tail) };
}

export default function DraftEditor({ ref, ...props }: DraftEditorProps): ReactNode {
  const { text, language, marked } = props;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const verbatim = useRef(new VerbatimText(''));
  const latest = useRef(props);
  useLayoutEffect(() => void (latest.current = props));

  useLayoutEffect(() => {
    verbatim.current = new VerbatimText(latest.current.text);
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: latest.current.text,
      extensions: [
        history(),
        keymap.of([
          { key: 'Enter', run: insertNewline, shift: insertNewline },
          ...standardKeymap,
          ...historyKeymap,
        ]),
        placeholder(PLACEHOLDER),
        look.of([]),
        passageMarks,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Draft', tabindex: '0', spellcheck: 'true' }),
        // Files go on to be attached, and the editor must not type them out.
        EditorView.domEventHandlers({
          drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
          paste: (event) => pastedFiles(event).length > 0,
          blur: () => latest.current.onBlur(),
        }),
        EditorView.updateListener.of(({ docChanged, changes, transactions, state, startState }) => {
          if (docChanged && !transactions.some((one) => one.annotation(Transaction.remote))) {
            verbatim.current = verbatim.current.after(changes);
            latest.current.onChange(verbatim.current.text);
          }
          if (chosenIn(state) !== chosenIn(startState)) latest.current.onChoose(chosenIn(state));
        }),
      ],
    });
    editor.current = view;
    if (latest.current.text === '') view.focus();
    return () => view.destroy();
  }, []);

  useLayoutEffect(
    () => editor.current?.dispatch({ effects: look.reconfigure(markdownLook(language)) }),
    [language],
  );

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || text === verbatim.current.text) return;
    verbatim.current = new VerbatimText(text);
    view.dispatch({
      changes: changeBetween(view.state.doc.toString(), withLineFeeds(text)),
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }, [text]);

  const passages = marked?.draft === text ? marked.passages : undefined;
  useLayoutEffect(() => {
    const place = (offset: number): number => verbatim.current.placeOf(offset);
    const ranges = passages?.map((use) => new Marked(use).range(place(use.start), place(use.end)));
    if (ranges) editor.current?.dispatch({ effects: setPassages.of(ranges) });
  }, [passages]);

  useImperativeHandle(
    ref,
    () => ({
      goTo(fits) {
        const view = editor.current;
        const anchor = view && nextPassage(view.state, fits);
        if (anchor === undefined) return;
        view?.focus();
        view?.dispatch({
          selection: { anchor },
          userEvent: 'select',
          effects: EditorView.scrollIntoView(anchor, { yMargin: 80 }),
        });
      },
      keepInView: () => void (editor.current?.hasFocus && editor.current.dispatch({ scrollIntoView: true })),
    }),
    [],
  );

  return <div className="draft-editor" ref={parent} />;
}
