import {
  RangeSet,
  RangeValue,
  StateEffect,
  StateField,
  type EditorState,
  type Extension,
  type Range,
} from '@codemirror/state';
import {
  Decoration,
  ViewPlugin,
  type DecorationSet,
  type EditorView,
  type ViewUpdate,
} from '@codemirror/view';
import type { PassageUse } from '../../shared/basis/passage-uses';
import { lookOf } from './outcomes';
import { Sign } from './sign';

export class Marked extends RangeValue {
  override startSide = 1;
  // It grows with what is typed at its end, so that its tag never stands inside a word.
  override endSide = 1;

  constructor(readonly use: PassageUse) {
    super();
  }
}

export const setPassages = StateEffect.define<Range<Marked>[]>();

/** The passages of the saved draft, carried through what has been typed since. */
const passages = StateField.define<RangeSet<Marked>>({
  create: () => RangeSet.empty,
  update(marked, { changes, effects }) {
    const fresh = effects.findLast((effect) => effect.is(setPassages));
    return fresh ? RangeSet.of(fresh.value, true) : marked.map(changes);
  },
});

/** Whether somebody has pointed at the text since they last typed. */
const isReading = StateField.define<boolean>({
  create: () => false,
  update: (was, change) => !change.docChanged && (was || change.isUserEvent('select')),
});

/** The passage that the cursor was put in. */
export function chosenIn(state: EditorState): PassageUse | undefined {
  if (!state.field(isReading)) return undefined;
  const { head } = state.selection.main;
  let found: PassageUse | undefined;
  state.field(passages).between(head, head, (_from, _to, { use }) => void (found = use));
  return found;
}

/** The first of these passages after the cursor, going round. */
export function nextPassage(state: EditorState, fits: (use: PassageUse) => boolean): number | undefined {
  const starts: number[] = [];
  state
    .field(passages)
    .between(0, state.doc.length, (from, _to, { use }) => void (fits(use) && starts.push(from)));
  const after = state.field(isReading) ? state.selection.main.head : -1;
  return starts.find((start) => start > after) ?? starts[0];
}

function draw({ state, viewport }: EditorView): DecorationSet {
  const { doc } = state;
  const chosen = chosenIn(state);
  const marks: Range<Decoration>[] = [];
  state.field(passages).between(viewport.from, viewport.to, (from, end, { use }) => {
    const text = doc.sliceString(from, end).trimEnd();
    if (!text) return;
    const { tag, tone } = lookOf(use);
    const look = `${use.outcome} tone-${tone} ${use === chosen ? 'chosen' : ''}`;
    const [first, to] = [doc.lineAt(from), from + text.length];
    // An example or a table has a line down its side. Underlined, it would be hard to read.
    const isBlock = to > first.to && (use.as === 'scenarios' || /\n(?:\s*\||.*\n)/.test(text));
    if (isBlock) {
      const last = doc.lineAt(Math.min(to, viewport.to)).number;
      for (let number = doc.lineAt(Math.max(from, viewport.from)).number; number <= last; number++)
        marks.push(Decoration.line({ class: `draft-block ${look}` }).range(doc.line(number).from));
    } else marks.push(Decoration.mark({ class: `draft-passage ${look}` }).range(from, to));
    const widget = new Sign(`draft-tag ${use.outcome} tone-${tone}`, tag);
    marks.push(Decoration.widget({ widget, side: 1 }).range(isBlock ? first.to : to));
  });
  return Decoration.set(marks, true);
}

export const passageMarks: Extension = [
  passages,
  isReading,
  ViewPlugin.define(
    (view) => ({
      marks: draw(view),
      update(update: ViewUpdate) {
        if (update.viewportChanged || update.transactions.length > 0) this.marks = draw(update.view);
      },
    }),
    { decorations: ({ marks }) => marks },
  ),
];
