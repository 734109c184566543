import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { MOST_CASES, type Contradiction } from '../../shared/across/contradictions';
import { describeExample } from '../../shared/across/print';
import { inSentence } from '../../shared/tables/wording';
import { StoryLink } from './story-link';
import '../tables/tables.css';
import './across.css';

function Cases({ contradiction: { cases, parties, hasMore } }: { contradiction: Contradiction }): ReactNode {
  return (
    <>
      <table className="disputed-cases" aria-label="The cases in which they disagree">
        <thead>
          <tr>
            <th scope="col">When</th>
            {parties.map((party) => (
              <th key={party.story} scope="col">
                <StoryLink to={party} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {cases.map(({ situation, values }, row) => (
            <tr key={row}>
              <th scope="row">{situation || 'always'}</th>
              {values.map((value, at) => (
                <td key={at} className="verbatim">
                  {value}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {hasMore && <p>These are the first {MOST_CASES}. A precedence settles the rest too.</p>}
    </>
  );
}

/** Both stories and every case. The children are the ways to settle it. */
export function ContradictionCard(props: {
  contradiction: Contradiction;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { outcome, situation, example, parties, disputed, cases } = props.contradiction;
  const isOne = cases.length === 1;
  const question = isOne
    ? `Which applies${situation && ` when ${situation}`}?`
    : `Which applies in these ${cases.length} cases?`;
  return (
    <article className="ask conflict" aria-label={`Contradiction: ${question}`}>
      <div className="row">
        <span className="ask-label grow">
          <TriangleAlert /> Two stories disagree on {inSentence(outcome)}
        </span>
        {props.aside}
      </div>
      <div>
        <h3>{question}</h3>
        {isOne && Object.keys(example).length > 0 && (
          <p className="muted small">For example, {describeExample(example, ' · ')}</p>
        )}
      </div>
      {isOne ? (
        <div className="parties">
          {parties.map((party) => (
            <div key={party.story} className="party">
              <strong className="party-value verbatim">{party.value}</strong>
              <StoryLink to={party} />
              <span className="muted small">
                Column {party.column} of “{party.name}”
              </span>
            </div>
          ))}
        </div>
      ) : (
        <Cases contradiction={props.contradiction} />
      )}
      {disputed && <p>Each story has decided a different precedence. Change one of the two decisions.</p>}
      {props.children}
    </article>
  );
}
