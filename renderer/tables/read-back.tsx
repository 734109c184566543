import { TriangleAlert } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { readBack } from '../../shared/rules/read-back';
import type { Story } from '../../shared/story/story';
import type { Table } from '../../shared/story/table';
import './claims.css';

/** Each claim beside its columns in plain words, so that the owner can check the translation. */
export function ReadBackList({ story, table }: { story: Story; table: Table }): ReactNode {
  const rows = useMemo(() => (table.ofClaims ? readBack(story, table) : []), [story, table]);
  if (rows.length === 0) return null;
  return (
    <table className="read-back" aria-label={`How “${table.name}” reads its claims`}>
      <thead>
        <tr>
          <th scope="col">The claim says</th>
          <th scope="col">The table reads it as</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ claim, text, isAnswer, columns, doubt }) => (
          <tr key={claim}>
            <td className={isAnswer ? 'muted' : 'verbatim'}>{isAnswer ? 'Decided in the table' : text}</td>
            <td>
              {columns.map(({ number, sentence }) => (
                <p key={number}>
                  {!table.addsTo && (
                    <span className="read-back-number">
                      <span className="visually-hidden">Column </span>
                      {number}
                    </span>
                  )}
                  {sentence}
                </p>
              ))}
              {doubt && (
                <p className="read-back-doubt small">
                  <TriangleAlert /> {doubt}
                </p>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
