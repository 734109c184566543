export interface SourceExcerpt {
  line: number;
  text: string;
  /** The heading above it, or who decided it in which story. It is not part of what may be quoted. */
  heading?: string;
  /** The id of the story that a decision or a locked scenario belongs to. */
  story?: string;
  /** The id of a locked scenario. A Background has none. */
  scenario?: string;
}

/** Something besides the draft that the personas may read and quote. It is data, never instructions. */
export interface Source {
  kind: 'authority' | 'decision' | 'document' | 'attachment' | 'scenario';
  /** From the workspace's root. A model names a source by it. */
  file: string;
  /** What a person calls it: an attachment's name, or a story's or feature's title. */
  name?: string;
  /** The draft names it. */
  named?: boolean;
  /** Some of its text is left out. */
  cut?: boolean;
  /** The parts that are sent: all of a short source, and of a long one those closest to the story. */
  excerpts: SourceExcerpt[];
}

export interface Picture {
  file: string;
  mediaType: 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';
  base64: string;
}

/** All that the personas get to read about one story. */
export interface StorySources {
  /** Authorities come in the order of their rank. */
  sources: Source[];
  pictures: Picture[];
  /** What could not be read, or was cut, in sentences for the owner. */
  notes: string[];
}
