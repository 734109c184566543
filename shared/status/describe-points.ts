import { oneLine } from '../markdown/print';
import type { Caveat } from '../story/blocker';
import { accepted } from '../story/item';
import { isWaiting, ranked } from '../story/question';
import { plural } from '../text/plural';
import type { StoryView } from './view';

/** The one count, in the one wording. */
export function describeCount(blockers: number): string {
  return `${blockers} to settle`;
}

export function caveatsOf({ story, unused, proposals, withoutExample }: StoryView): Caveat[] {
  const shown = new Set(accepted(story.scenarios).map(({ claim }) => claim));
  const bare = accepted(story.claims).filter(({ id }) => !shown.has(id));
  const waiting = ranked(story.questions.filter(isWaiting));
  const verb = ({ length }: unknown[], one: string, many: string): string => (length === 1 ? one : many);
  const caveats: Caveat[] = [
    {
      kind: 'unused',
      title: `${plural(unused.length, 'passage')} of the draft ${verb(unused, 'is', 'are')} unused`,
      lines: unused.map(({ text, under }) => oneLine(under ? `${under}: ${text}` : text)),
    },
    {
      kind: 'waiting',
      title: `${plural(waiting.length, 'less pressing question')} ${verb(waiting, 'has', 'have')} no answer`,
      lines: waiting.map(({ text }) => oneLine(text)),
    },
    {
      kind: 'proposals',
      title: `${plural(proposals.length, 'proposal')} that nobody has accepted ${verb(proposals, 'is', 'are')} left out`,
      lines: proposals.map(({ text }) => oneLine(text)),
    },
    {
      kind: 'withoutExample',
      title: `${plural(withoutExample.length, 'decision')} ${verb(withoutExample, 'has', 'have')} no example`,
      lines: withoutExample.map(({ text }) => oneLine(text)),
    },
    {
      kind: 'bareClaims',
      title: `${plural(bare.length, 'claim')} ${verb(bare, 'has', 'have')} no example`,
      lines: bare.map(({ text }) => oneLine(text)),
    },
  ];
  return caveats.filter(({ lines }) => lines.length > 0);
}

/** For a terminal: each kind after an empty line. */
export function caveatLines(caveats: Caveat[]): string[] {
  return caveats.flatMap(({ title, lines }) => ['', `${title}:`, ...lines.map((text) => `  ${text}`)]);
}
