/** Something that keeps a story from being ready. */
export interface Blocker {
  kind: 'clause' | 'scenario' | 'finding' | 'stale' | 'question' | 'brief' | 'conflict' | 'unspecified';
  message: string;
  /** The id by which it is settled: of a question, an unspecified column, a brief or an item. */
  item?: string;
  /** The table that it is in. */
  table?: string;
  /** The question or column that a brief asks about. */
  about?: string;
  /** The other story, in a contradiction between two. */
  against?: string;
  waitsFor: 'owner' | 'developer';
}

/** Things of one kind that do not block an approval, and that whoever approves should know of. */
export interface Caveat {
  kind:
    | 'drafted'
    | 'unseen'
    | 'affected'
    | 'figures'
    | 'otherFigures'
    | 'unused'
    | 'aside'
    | 'waiting'
    | 'proposals'
    | 'withoutExample'
    | 'bareClaims';
  /** Such as “2 passages of the draft are unused”. */
  title: string;
  lines: string[];
}
