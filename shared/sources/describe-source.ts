import type { CodeRead } from '../story/source';
import type { Story } from '../story/story';
import { plural } from '../text/plural';
import type { Source } from './source';

export const SOURCE_NAMES: Record<Source['kind'], string> = {
  authority: 'Authority',
  decision: 'Decisions',
  document: 'Document',
  attachment: 'Attachment',
  scenario: 'Locked',
};

/** How much of a source is sent, and why. */
export function describeExtent({ kind, excerpts, cut, named }: Source): string {
  if (kind === 'decision') return plural(excerpts.length, 'related decision');
  if (kind === 'scenario')
    return plural(excerpts.filter(({ scenario }) => scenario).length, 'related scenario');
  const extent = cut ? plural(excerpts.length, 'closest passage') : 'read whole';
  return named ? `named in the draft, ${extent}` : extent;
}

/** Every use of a code tool in a story's rounds, oldest first. */
export function codeReadsOf({ conversation }: Story): CodeRead[] {
  return conversation.flatMap((turn) =>
    'read' in turn ? ((turn.read as CodeRead[] | undefined) ?? []) : [],
  );
}

export function describeRead({ tool, asked, sent, refused }: CodeRead): string {
  const did = { search: `Searched for “${asked}”`, read: `Asked for ${asked}`, list: `Listed ${asked}` }[
    tool
  ];
  if (refused) return `${did}. Nothing was sent: ${refused}`;
  return sent.length > 0 ? `${did}. Sent: ${sent.join(', ')}` : `${did}. Nothing was found.`;
}
