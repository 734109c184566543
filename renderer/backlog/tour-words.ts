import type { TourStep } from '../../shared/status/tour';

type Words = { title: string; open: string } & Partial<Record<TourStep['stage'], string>>;

const WORDS: Record<TourStep['name'], Words> = {
  gap: {
    title: 'A gap in prose',
    open: 'The draft covers delays over 60 minutes and under 60. Code found the case between them. Decide it.',
    done: 'No case is left open in the table.',
  },
  contradiction: {
    title: 'A contradiction',
    open: 'The draft allows 14 days to claim a credit, and the service terms allow 30. Choose which holds.',
    done: 'Your decision is now part of the story.',
  },
  change: {
    title: 'A changed answer',
    open: 'The limit was settled at 3 credits a month. Change your mind: reopen that question.',
    reopened: 'Now choose the other answer, 5 credits a month.',
    stale: 'What rests on the old answer is stale. Update the claim, and then its scenario.',
    done: 'Nothing is left stale by the change.',
  },
  tamper: {
    title: 'A tampered file',
    open: 'A coding agent could edit a locked scenario to pass its tests. See what happens when its 5 failures become 6.',
    caught: 'Caught: the file is no longer what was approved. See the change, and restore the approved text.',
    done: 'The change was caught, and the file matches its approval again.',
  },
};

export const titleOfStep = ({ name }: TourStep): string => WORDS[name].title;

export const wordsOfStep = ({ name, stage }: TourStep): string => WORDS[name][stage] ?? WORDS[name].open;
