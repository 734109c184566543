import type { ReactNode } from 'react';
import { currentAnswers, describeAnswer, type Answer } from '../../shared/briefs/answer';
import { TimeAgo } from '../ui/time-ago';
import { Quotations } from './findings';

export function AnswerList({ answers }: { answers: Answer[] }): ReactNode {
  if (answers.length === 0) return null;
  const current = currentAnswers(answers);
  return (
    <ul className="plain-list brief-answers" aria-label="Answers">
      {answers.map((answer) => {
        const { id, by, at, why, ticked, citation } = answer;
        const stands = current.includes(answer);
        return (
          <li key={id} className="stack tight">
            {stands ? (
              <strong>{describeAnswer(answer)}</strong>
            ) : (
              <s className="muted">{describeAnswer(answer)}</s>
            )}
            {why && <p>{why}</p>}
            {citation && <Quotations quotes={[{ ...citation, text: citation.quote }]} />}
            <p className="muted small">
              {citation ? `Found by ${by}` : by} · <TimeAgo at={at} />
              {ticked && ' · ticked in the file'}
              {!stands && ' · replaced'}
            </p>
          </li>
        );
      })}
    </ul>
  );
}
