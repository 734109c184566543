import { textsOf, type Block } from '../../shared/trackers/markup';
import { sha256 } from '../files/sha256';
import type { Comment } from './tracker';

// A comment ends in a line that says what it is about. It is plain text, since trackers drop hidden markup, and it is
// the only record of the comment, so a teammate's computer finds it too.
const SIGNATURE = /^Written by Three Amigos for ((?:story|brief) [a-z\d]+), edition (\d{6}) (\d{6})\.$/m;

export interface Signed {
  /** “story ID” or “brief ID”. */
  subject: string;
  /** Differs whenever the text does. */
  edition: string;
  /** Its words are no longer the ones that were signed. */
  edited: boolean;
}

// Digits alone, since GitHub would take letters and digits for a commit.
const sixDigits = (text: string): string =>
  String(parseInt(sha256(text).slice(0, 12), 16) % 1e6).padStart(6, '0');

/** Letters and digits, which outlast a tracker's conversions of the markup, less those that markup adds. */
function wordsDigest(text: string): string {
  return sixDigits(text.replace(/\b(?:gherkin|noformat|code|h3)\b|[^\p{L}\p{N}]/gu, ''));
}

export function sign(subject: string, blocks: Block[]): { blocks: Block[]; edition: string } {
  const edition = sixDigits(JSON.stringify(blocks));
  const words = wordsDigest(blocks.flatMap(textsOf).join(' '));
  const text = `Written by Three Amigos for ${subject}, edition ${edition} ${words}.`;
  return { blocks: [...blocks, { kind: 'paragraph', text }], edition };
}

function signatureOf({ text, markup = text }: Comment): Signed | undefined {
  // The last counts: a story's own text could hold such a line. GitHub's printer may put the id in backticks.
  const lines = markup.trim().split('\n');
  const at = lines.findLastIndex((line) => SIGNATURE.test(line.replaceAll('`', '').trim()));
  const [, subject, edition, words] = SIGNATURE.exec(lines[at]?.replaceAll('`', '').trim() ?? '') ?? [];
  if (!subject || !edition) return undefined;
  return {
    subject,
    edition,
    edited: wordsDigest(lines.filter((_line, other) => other !== at).join(' ')) !== words,
  };
}

/** Parts the comments that this product wrote from people's. A later one that quotes such a comment is a person's. */
export function sortComments(comments: Comment[]): { signed: (Comment & Signed)[]; others: Comment[] } {
  const [signed, others]: [(Comment & Signed)[], Comment[]] = [[], []];
  for (const comment of comments) {
    const signature = signatureOf(comment);
    const isQuoting = signature?.edited && signed.some(({ subject }) => subject === signature.subject);
    if (signature && !isQuoting) signed.push({ ...comment, ...signature });
    else others.push(comment);
  }
  return { signed, others };
}
