export interface LockState {
  /** `approved` is not exported yet; `drifted` means that the feature file departs from the approval. */
  stage: 'none' | 'approved' | 'locked' | 'drifted' | 'retired';
  /** The working story has run ahead of its approval. */
  amending: boolean;
  /** The scenarios that the approval holds. */
  scenarios: string[];
  /** What the approval put off while it was open in the story. */
  deferred: { id: string; text: string; reason: string }[];
}
