import { z } from 'zod';
import type { FailureData } from '../contract/failure';
import type { Citation } from './answer';

/** Stands for the answers that people have recorded in the stories. */
export const DECISIONS = '@decisions';

const pattern = z.string().trim().min(1);

/** Highest precedence first. An entry is a file, a folder or a glob, or a list of those with equal rank. */
export const authoritiesSchema = z.array(z.union([pattern, z.array(pattern).min(1)]));

export type Authorities = z.infer<typeof authoritiesSchema>;

export const agentFileSchema = z.enum(['AGENTS.md', 'CLAUDE.md']);

export interface Excerpt {
  file: string;
  line: number;
  text: string;
  /** 1 is the highest. */
  rank: number;
  /** The heading above it, or the question that a recorded decision answers. */
  heading?: string;
}

export interface Triage {
  /** `not-judged` means that no model read the passages, so nothing was decided. */
  result: 'resolved' | 'owner-required' | 'unverified' | 'not-judged';
  reason: string;
  reviewer: string | null;
  /** What the source says when resolved; otherwise the reviewer's proposal. */
  answer: { option?: number; text: string; why?: string } | null;
  /** Two sources of equal rank disagree. */
  conflict?: boolean;
  /** Only quotations that code found in their source. */
  citations: Citation[];
  passages: Excerpt[];
  unreadable: FailureData[];
}

export const TRIAGE_NAMES: Record<Triage['result'], string> = {
  resolved: 'Resolved',
  'owner-required': 'Owner required',
  unverified: 'Unverified',
  'not-judged': 'Not judged',
};

export interface SourceSettings {
  /** Each rank with what it matches now. */
  ranks: { patterns: string[]; files: number; unreadable: FailureData[] }[];
  backgroundFetch: boolean;
  /** For AGENTS.md or CLAUDE.md. */
  snippet: string;
}
