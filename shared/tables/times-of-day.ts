import { Unreadable } from './literals';

/** A time of day is a number of seconds since midnight, and less than this. */
export const END_OF_DAY = 86_400;

const CLOCK = /^(\d\d?)(?:[:.h](\d\d)(?::(\d\d))?)? ?(?:([ap])\.?m\.?|(h|o['’]clock))?$/i;
const ZONED = /^\d\d?(:\d\d){0,2} ?([ap]m)? ?(Z|UTC|GMT|[A-Z]{1,3}[SDE]?T|@\S+)([-+][\d:]+)?$/;
export const HALF_DAY = /\d ?[ap]\.?m\b/i;

/** Reads “17:00”, “5:30 pm”, “noon” and FEEL times. “24:00” is the end of the day. */
export function readTime(written: string): number | undefined {
  const text = written.replace(/^time ?\( ?"(.*)" ?\)$|^@"(.*)"$/, '$1$2');
  if (/^(12 )?(noon|midday)$/i.test(text)) return END_OF_DAY / 2;
  if (/^(12 )?midnight$/i.test(text)) return 0;
  if (ZONED.test(text) && !CLOCK.test(text))
    throw new Unreadable('names a time zone. Write every time in one zone, and name that in the condition.');
  const match = CLOCK.exec(text);
  if (!match) return undefined;
  const [hour = 0, minute = 0, second = 0] = match.slice(1, 4).map((part) => Number(part ?? 0));
  const [half, mark] = [match[4]?.toLowerCase(), match[5]];
  if (!half && !match[2] && mark !== 'h' && hour >= 1 && hour <= 12)
    throw new Unreadable(`could be before or after noon. Write ${hour}am or ${hour}pm.`);
  const time = ((half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour) * 60 + minute) * 60 + second;
  if (minute > 59 || second > 59 || time > END_OF_DAY || (half && (hour < 1 || hour > 12)))
    throw new Unreadable('names a time that does not exist.');
  return time;
}

const isoTime = (time: number): string => new Date(time * 1000).toISOString().slice(11, 19);

export const feelTime = (time: number): string => `time("${isoTime(time)}")`;

export function printTime(time: number, halfDays: boolean): string {
  const text = time % 60 ? isoTime(time) : isoTime(time).slice(0, 5);
  if (!halfDays) return text;
  const hour = Math.floor(time / 3600);
  return `${hour % 12 || 12}${time % 3600 ? text.slice(2) : ''}${hour < 12 ? 'am' : 'pm'}`;
}
