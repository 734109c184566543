import { Timer } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { TIMEBOX_MINUTES } from '../../shared/meeting/meeting';

const WARNING_SECONDS = 5 * 60;

/** It counts from the start, so a reload or a sleeping laptop loses no time. */
export function Timebox({ started }: { started: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const left = TIMEBOX_MINUTES * 60 - Math.max(0, Math.floor((now - Date.parse(started)) / 1000));
  const seconds = Math.abs(left);
  const tone = left <= 0 ? 'red' : left <= WARNING_SECONDS ? 'orange' : 'neutral';
  return (
    <span className={`timebox row tone-${tone}`}>
      <span role="status">{left <= 0 && 'Time is up. Park the rest, or split the story.'}</span>
      <Timer />
      <span role="timer" aria-label="Timebox">
        <strong>
          {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
        </strong>{' '}
        {left < 0 ? 'over' : 'left'}
      </span>
    </span>
  );
}
