import type { ReactNode } from 'react';
import { describePlace } from '../../shared/contract/failure';
import { PROBLEM_TITLES, type Problem } from '../../shared/lock/problem';
import { inAppWords } from '../ui/app-words';
import { Badge, type Tone } from '../ui/badge';
import { DiffView } from '../ui/diff-view';
import { Rows } from '../ui/lists';
import { BringBack, isLostRecord } from './bring-back';
import { isDrift } from './drift';

interface Props {
  problems: Problem[];
  tone?: Tone;
  /** A button that leads to settling it. */
  remedy?: (problem: Problem) => ReactNode;
}

export function ProblemList({ problems, tone = 'red', remedy }: Props): ReactNode {
  return (
    <Rows>
      {problems.map((problem, at) => {
        const { kind, file, line, message, fix, before, after } = problem;
        return (
          <li key={at} className="stack tight">
            <div className="row wrap">
              <Badge tone={tone}>{PROBLEM_TITLES[kind]}</Badge>
              <code className="grow muted verbatim">{describePlace({ file, line: line ?? undefined })}</code>
              <BringBack problem={problem} />
              {remedy?.(problem)}
            </div>
            <p className="verbatim">{message}</p>
            <DiffView label="From the approved text to the present one" before={before} after={after} />
            {/* For drift, the story's own buttons are the advice. */}
            {!isDrift(problem) && (
              <p className="muted small verbatim">{inAppWords(fix, isLostRecord(problem))}</p>
            )}
          </li>
        );
      })}
    </Rows>
  );
}
