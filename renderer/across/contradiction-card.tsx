import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Contradiction } from '../../shared/across/contradictions';
import { describeExample } from '../../shared/across/print';
import { inSentence } from '../../shared/tables/wording';
import { StoryLink } from './story-link';
import '../tables/tables.css';
import './across.css';

/** Both stories and a case. The children are the ways to settle it. */
export function ContradictionCard(props: {
  contradiction: Contradiction;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { outcome, situation, example, parties, disputed } = props.contradiction;
  const question = `Which applies${situation && ` when ${situation}`}?`;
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
        {Object.keys(example).length > 0 && (
          <p className="muted small">For example, {describeExample(example, ' · ')}</p>
        )}
      </div>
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
      {disputed && <p>Each story has decided a different precedence. Change one of the two decisions.</p>}
      {props.children}
    </article>
  );
}
