import { describeStatus, type BriefView } from '../briefs/view';
import { blocks, bullets, inline } from '../markdown/print';
import { describeCount } from '../status/describe-points';
import type { StoryView } from '../status/view';
import type { Stamp } from '../story/item';
import { plural } from '../text/plural';
import { happeningsOf, isOfMeeting, type Happening } from './happenings';
import { together, type Meeting } from './meeting';

export interface Minutes {
  title: string;
  /** When it was, who was there, and where the story stands. */
  facts: string[];
  sections: { heading: string; lines: string[] }[];
}

const HEADINGS: Partial<Record<Happening['what'], string>> = {
  Decided: 'Decided',
  Deferred: 'Deferred',
  Asked: 'Questions raised',
  Added: 'Added',
  Accepted: 'Accepted',
  Changed: 'Changed',
  Kept: 'Kept as it was',
  Rejected: 'Rejected',
  Removed: 'Removed',
  Dismissed: 'Dismissed',
};

export function describeHappening({ noun, text, answer, earlier }: Happening): string {
  const instead = earlier ? ` (it was “${earlier}”)` : '';
  return `${noun ? `${noun}: ` : ''}${text}${answer ? ` → ${answer}` : ''}${instead}`;
}

const signed = (one: Happening): string => describeHappening(one) + (one.stamp ? ` (${one.stamp.by})` : '');

function whenOf({ started, ended }: Meeting, now: Date): string {
  const start = new Date(started);
  const minutes = Math.round(((ended ? new Date(ended) : now).getTime() - start.getTime()) / 60_000);
  const day = start.toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short' });
  return `${day}, ${minutes < 1 ? 'under a minute' : plural(minutes, 'minute')}.`;
}

function attendanceOf({ present, forAPart = [] }: Meeting): string {
  const all = `Present: ${together([...new Set([...present, ...forAPart])])}.`;
  return forAPart.length > 0 ? `${all} For a part only: ${together(forAPart)}.` : all;
}

function outcomeOf(
  { blockers, proposals, lock }: StoryView,
  approval: Stamp | undefined,
  since: string,
): string {
  const approved = !approval
    ? 'Not approved.'
    : lock.stage === 'retired'
      ? `Retired by ${approval.by}.`
      : `${approval.at >= since ? 'Approved' : 'Approved earlier'} by ${approval.by}${lock.amending ? '; the changes since are not approved' : ''}.`;
  const open = blockers.length > 0 ? `${describeCount(blockers.length)}.` : 'Nothing to settle.';
  const undecided = proposals.length > 0 ? ` ${plural(proposals.length, 'proposal')} undecided.` : '';
  return `${approved} ${open}${undecided}`;
}

interface Known {
  briefs: BriefView[];
  /** The story's latest approval. */
  approval?: Stamp;
  now: Date;
}

export function minutesOf(view: StoryView, meeting: Meeting, { briefs, approval, now }: Known): Minutes {
  const happenings = happeningsOf(view, meeting);
  const ours = happenings.filter(({ stamp }) => stamp && isOfMeeting(stamp, meeting));
  const parked = briefs.filter(({ brief, waitsFor }) => waitsFor && isOfMeeting(brief, meeting));
  const isParked = (id?: string): boolean => parked.some(({ brief }) => brief.id === id);
  const sections = [
    ...Object.entries(HEADINGS).map(([what, heading]) => ({
      heading,
      lines: ours.filter((one) => one.what === what).map(signed),
    })),
    {
      heading: 'Parked as briefs',
      lines: parked.map((one) => `${one.brief.question} ${describeStatus(one)} (${one.brief.by})`),
    },
    {
      heading: 'Other changes since the meeting began',
      lines: happenings.filter((one) => !ours.includes(one)).map((one) => `${one.what}. ${signed(one)}`),
    },
    {
      heading: 'Put off by the approval',
      lines: view.deferred.map(({ message, reason }) => `${message} → ${reason}`),
    },
    {
      heading: 'Still open',
      lines: view.blockers.filter(({ item }) => !isParked(item)).map(({ message }) => message),
    },
  ];
  return {
    title: `Minutes: ${view.title}`,
    facts: [whenOf(meeting, now), attendanceOf(meeting), outcomeOf(view, approval, meeting.started)],
    sections: sections.filter(({ lines }) => lines.length > 0),
  };
}

export function printMinutes({ title, facts, sections }: Minutes): string {
  const parts = sections.flatMap(({ heading, lines }) => [`## ${heading}`, bullets(lines.map(inline))]);
  return `${blocks(`# ${inline(title)}`, ...facts.map(inline), ...parts)}\n`;
}
