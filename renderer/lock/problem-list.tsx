import type { ReactNode } from 'react';
import { describePlace } from '../../shared/contract/failure';
import { PROBLEM_TITLES, type Problem, type ProblemKind } from '../../shared/lock/problem';
import { goToStory } from '../app/navigation';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { DiffView } from './diff-view';
import { Rows } from './parts';

const DRIFT: ProblemKind[] = [
  'changed',
  'removed',
  'commented-out',
  'moved',
  'duplicated',
  'unapproved',
  'unparsable',
];

/** A feature file's departure from its approval, which restoring mends. */
export const isDrift = ({ kind, story }: Problem): boolean => story !== null && DRIFT.includes(kind);

/** With `linked`, drift leads to its story, where it can be settled. */
export function ProblemList({ problems, linked }: { problems: Problem[]; linked?: boolean }): ReactNode {
  return (
    <Rows>
      {problems.map((problem, at) => {
        const { kind, file, line, story, message, fix, before, after } = problem;
        return (
          <li key={at} className="stack tight">
            <div className="row wrap">
              <Badge tone="red">{PROBLEM_TITLES[kind]}</Badge>
              <code className="grow muted verbatim">{describePlace({ file, line: line ?? undefined })}</code>
              {linked && story && kind !== 'orphaned' && (
                <Button small onClick={() => goToStory(story, 'approve')}>
                  Open the story
                </Button>
              )}
            </div>
            <p className="verbatim">{message}</p>
            <DiffView label="From the approved text to the present one" before={before} after={after} />
            {/* The advice for drift names commands, for which the app has buttons. */}
            {!isDrift(problem) && <p className="muted small verbatim">{fix}</p>}
          </li>
        );
      })}
    </Rows>
  );
}
