import { freeParts } from '../basis/unused';
import { asidesIn } from '../draft/draft-parts';
import { oneLine } from '../markdown/print';
import { unseenDecisions } from '../personas/memory';
import { FATE_WORDS, type Fates } from '../story/amendments';
import type { Caveat } from '../story/blocker';
import { clauseSentence } from '../story/clause';
import { decisionsOf } from '../story/decisions';
import { accepted } from '../story/item';
import { isWaiting, ranked } from '../story/question';
import { sideOf } from '../story/sides';
import type { Story } from '../story/story';
import { plural } from '../text/plural';
import { answersWithOtherFigures, strayFigures } from './odd-figures';
import type { StoryView } from './view';

/** The one count, in the one wording. */
export function describeCount(blockers: number): string {
  return `${blockers} to settle`;
}

/** The locked scenarios that an answer bears on, for which no amendment is proposed. */
function unamended(story: Story, fates: Fates = {}): string[] {
  const bearing = decisionsOf(story).filter(
    (one) => one.resolution.kind === 'answered' && sideOf(one) !== 'given-up',
  );
  return bearing.flatMap(({ text, affects = [] }) =>
    affects.flatMap(({ name, scenario, proposal }) => {
      const fate = proposal ? fates[proposal] : undefined;
      if (fate === 'proposed' || fate === 'accepted') return [];
      return `“${name ?? scenario}”, by the answer to “${text}”${fate ? ` Its amendment ${FATE_WORDS[fate]}.` : ''}`;
    }),
  );
}

/** They are read from the draft, so nobody is asked to accept them. */
function draftedWords({ story, title, clause, lock }: StoryView): string[] {
  if (!story.draftedBy || lock.stage !== 'none') return [];
  return [title, clauseSentence(clause, story.language)].filter(Boolean).map(oneLine);
}

export function caveatsOf(view: StoryView): Caveat[] {
  const { story, unused, proposals, withoutExample, amendments } = view;
  const shown = new Set(accepted(story.scenarios).map(({ claim }) => claim));
  const bare = accepted(story.claims).filter(({ id }) => !shown.has(id));
  const waiting = ranked(story.questions.filter(isWaiting));
  const [unseen, affected] = [unseenDecisions(story), unamended(story, amendments)];
  const [stray, overruling] = [strayFigures(story), answersWithOtherFigures(story)];
  const asides = asidesIn(freeParts(story)).map((heading) => `“${oneLine(heading)}”`);
  const verb = ({ length }: unknown[], one: string, many: string): string => (length === 1 ? one : many);
  const caveats: Caveat[] = [
    {
      kind: 'drafted',
      title: `${story.draftedBy} drafted this story, so check its title and value clause`,
      lines: draftedWords(view),
    },
    {
      kind: 'unseen',
      title: `${plural(unseen.length, 'decision')} came after the last round, so no persona has checked ${verb(unseen, 'it', 'them')} against your sources and claims`,
      lines: unseen.map(oneLine),
    },
    {
      kind: 'affected',
      title: `${plural(affected.length, 'locked scenario')} elsewhere may be changed, and no amendment is proposed`,
      lines: affected.map(oneLine),
    },
    {
      kind: 'figures',
      title: `${plural(stray.length, 'scenario')} under no claim ${verb(stray, 'expects', 'expect')} a figure that no claim, answer or table states`,
      lines: stray.map(oneLine),
    },
    {
      kind: 'otherFigures',
      title: `${plural(overruling.length, 'claim')} ${verb(overruling, 'has', 'have')} another figure than the answer, and both would be locked`,
      lines: overruling.map(oneLine),
    },
    {
      kind: 'unused',
      title: `${plural(unused.length, 'passage')} of the draft ${verb(unused, 'is', 'are')} unused`,
      lines: unused.map(({ text, under }) => oneLine(under ? `${under}: ${text}` : text)),
    },
    {
      kind: 'aside',
      title: 'The draft’s tasks and dev notes are left out',
      lines: asides.length > 0 ? [new Intl.ListFormat('en-GB').format(asides)] : [],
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
