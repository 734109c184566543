import { acceptCompletion, autocompletion, closeCompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { useEffect, useLayoutEffect, useRef, type ReactNode } from 'react';
import type { KnownStep } from '../../shared/api/checks';
import type { Finding } from '../../shared/checks/finding';
import { completeSteps } from './complete';
import { highlight } from './highlight';
import './editor.css';

interface GherkinEditorProps {
  text: string;
  language: string;
  findings: Finding[];
  steps: KnownStep[];
  onChange: (text: string) => void;
  onSubmit: () => void;
}

function diagnostic(doc: Text, { line, severity, message }: Finding): Diagnostic {
  const { from, to, text } = doc.line(Math.min(Math.max(line ?? 1, 1), doc.lines));
  return { from: to - text.trimStart().length || from, to, severity, message };
}

export default function GherkinEditor(props: GherkinEditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const latest = useRef(props);
  useEffect(() => void (latest.current = props));

  useEffect(() => {
    const { text: initial, language } = latest.current;
    const submit = (): boolean => {
      latest.current.onSubmit();
      return true;
    };
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: initial,
      selection: { anchor: initial.split('\n')[0]?.length ?? 0 },
      extensions: [
        lineNumbers(),
        history(),
        highlight(language),
        autocompletion({
          override: [completeSteps(language, () => latest.current.steps)],
          icons: false,
          selectOnOpen: false,
        }),
        keymap.of([
          { key: 'Mod-Enter', run: submit },
          { key: 'Tab', run: acceptCompletion },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Scenario', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    // The dialog hears Escape first, and would close when only the suggestions should.
    const onEscape = (event: KeyboardEvent): void => {
      if (
        event.key === 'Escape' &&
        view.dom.querySelector('.cm-tooltip-autocomplete') &&
        closeCompletion(view)
      )
        event.stopPropagation();
    };
    addEventListener('keydown', onEscape, true);
    editor.current = view;
    view.focus();
    return () => {
      removeEventListener('keydown', onEscape, true);
      view.destroy();
    };
  }, []);

  // As when what was typed earlier is discarded.
  useLayoutEffect(() => {
    const doc = editor.current?.state.doc;
    if (doc && doc.toString() !== props.text)
      editor.current?.dispatch({ changes: { from: 0, to: doc.length, insert: props.text } });
  }, [props.text]);

  useEffect(() => {
    const view = editor.current;
    view?.dispatch(
      setDiagnostics(
        view.state,
        props.findings.map((finding) => diagnostic(view.state.doc, finding)),
      ),
    );
  }, [props.findings]);

  return <div className="gherkin-editor" ref={parent} />;
}
