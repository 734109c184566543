import type { ReactNode } from 'react';
import type { CodeRead } from '../../shared/story/source';
import type { Turn } from '../../shared/story/turn';
import { plural } from '../../shared/text/plural';
import { Fold } from '../ui/lists';

const VERBS: Record<CodeRead['tool'], string> = { search: 'Searched for', read: 'Read', list: 'Listed' };

/** What a persona says the product does today, and every look that it took at the code. */
export function CodeAccount({ turn: { today = [], read = [] } }: { turn: Turn }): ReactNode {
  return (
    <>
      {today.length > 0 && (
        <section className="turn-code" aria-label="What the code does today">
          <h4 className="small">What the code does today</h4>
          {today.map(({ text, file, line, quote }, at) => (
            <Fold
              key={at}
              summary={
                <span className="grow small verbatim">
                  {text} <span className="muted">{`${file}:${line}`}</span>
                </span>
              }
            >
              <pre className="verbatim">{quote}</pre>
            </Fold>
          ))}
        </section>
      )}
      {read.length > 0 && (
        <div className="turn-code">
          <Fold summary={<span className="grow muted small">{plural(read.length, 'look')} at the code</span>}>
            {read.map(({ tool, asked, sent, refused }, at) => (
              <p key={at} className="small verbatim">
                {VERBS[tool]} <code>{asked}</code>{' '}
                <span className="muted">
                  {refused ? `Refused: ${refused}` : `Sent: ${sent.join(', ') || 'nothing'}`}
                </span>
              </p>
            ))}
          </Fold>
        </div>
      )}
    </>
  );
}
