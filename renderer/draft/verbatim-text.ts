import type { ChangeSet } from '@codemirror/state';

export const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** The editor counts a line's end as one character. This keeps the draft's own line endings beside it. */
export class VerbatimText {
  /** Where each ending of two characters starts. */
  private readonly pairs: number[];

  constructor(readonly text: string) {
    this.pairs = Array.from(text.matchAll(/\r\n/g), ({ index }) => index);
  }

  /** The editor's place for an offset into the text. */
  placeOf(offset: number): number {
    return offset - this.pairsBefore((start) => start < offset);
  }

  private offsetOf(place: number): number {
    return place + this.pairsBefore((start, earlier) => start - earlier < place);
  }

  private pairsBefore(isBefore: (start: number, earlier: number) => boolean): number {
    const count = this.pairs.findIndex((start, earlier) => !isBefore(start, earlier));
    return count < 0 ? this.pairs.length : count;
  }

  /** Only what was typed changes. New lines end as the first one does. */
  after(changes: ChangeSet): VerbatimText {
    const ending = /\r\n?|\n/.exec(this.text)?.[0] ?? '\n';
    let [text, at] = ['', 0];
    // Side by side, a lone carriage return and a line feed would be one ending.
    const append = (more: string): string =>
      (text += text.endsWith('\r') && more.startsWith('\n') ? `\n${more}` : more);
    changes.iterChanges((from, to, _from, _to, inserted) => {
      append(this.text.slice(at, this.offsetOf(from)));
      append(inserted.sliceString(0, inserted.length, ending));
      at = this.offsetOf(to);
    });
    return new VerbatimText(append(this.text.slice(at)));
  }
}
