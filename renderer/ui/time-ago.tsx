import type { ReactNode } from 'react';

const UNITS = [
  ['year', 525_600],
  ['month', 43_200],
  ['day', 1440],
  ['hour', 60],
  ['minute', 1],
] as const;
const words = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });

export function TimeAgo({ at }: { at: string }): ReactNode {
  const minutes = (Date.now() - Date.parse(at)) / 60_000;
  if (Number.isNaN(minutes)) return at;
  const unit = UNITS.find(([, length]) => minutes >= length);
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {unit ? words.format(-Math.floor(minutes / unit[1]), unit[0]) : 'just now'}
    </time>
  );
}
