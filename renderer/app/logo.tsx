import type { ReactNode } from 'react';

const CARDS = [
  { fill: '#f5c542', turn: -20 },
  { fill: '#4c8dff', turn: 0 },
  { fill: '#35b37e', turn: 20 },
];

export function Logo({ size }: { size: number }): ReactNode {
  return (
    <svg className="logo" width={size} height={size} viewBox="0 0 32 32" aria-hidden>
      {CARDS.map(({ fill, turn }) => (
        <rect
          key={fill}
          x="9.5"
          y="5"
          width="13"
          height="19"
          rx="2.5"
          fill={fill}
          stroke="var(--canvas)"
          transform={`rotate(${turn} 16 33)`}
        />
      ))}
    </svg>
  );
}
