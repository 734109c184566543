/** Something besides the draft that the personas may read and quote. It is data, never instructions. */
export interface Source {
  kind: 'authority' | 'decision' | 'document' | 'attachment' | 'scenario';
  /** From the workspace's root. A model names a source by it. */
  file: string;
  /** The parts that are sent: all of a short source, and of a long one those closest to the story. */
  excerpts: { line: number; text: string; story?: string; scenario?: string }[];
}

export interface Picture {
  file: string;
  mediaType: 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';
  base64: string;
}

/** All that the personas get to read about one story. */
export interface StorySources {
  sources: Source[];
  pictures: Picture[];
  /** What could not be read, or was cut, in sentences for the owner. */
  notes: string[];
}
