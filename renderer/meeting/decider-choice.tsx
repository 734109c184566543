import { useId, useLayoutEffect, type ReactNode } from 'react';
import { giveFloor, together, type Meeting } from '../../shared/meeting/meeting';
import { decideAs } from '../client/decider';

interface Props {
  meeting: Meeting;
  onChange: (meeting: Meeting) => void;
}

/** Decisions get the chosen name only while this is on screen, so nobody decides as another unawares. */
export function DeciderChoice({ meeting, onChange }: Props): ReactNode {
  const { present, decider } = meeting;
  const id = useId();
  useLayoutEffect(() => {
    decideAs(decider);
    return () => decideAs();
  }, [decider]);
  const names = [...new Set([...present, together(present)])];
  const next = names[(names.indexOf(decider) + 1) % names.length];
  return (
    <div className="row wrap choices" role="radiogroup" aria-labelledby={id}>
      <span id={id} className="muted">
        Decided by
      </span>
      {names.map((name) => (
        <label key={name}>
          <input
            type="radio"
            name={id}
            aria-keyshortcuts={name === next ? 'D' : undefined}
            checked={name === decider}
            onChange={() => onChange(giveFloor(meeting, name))}
          />
          {present.includes(name) ? name : 'Everyone'}
        </label>
      ))}
    </div>
  );
}
