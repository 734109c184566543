import type { ReactNode } from 'react';
import type { Side } from '../../shared/import/take-side';
import type { StoryView } from '../../shared/status/view';
import { IMPORT_NEWS_NAMES, type ImportNews } from '../../shared/story/imported';
import { call } from '../client/call';
import { showView, toastUndo } from '../story/story-actions';
import { Button } from '../ui/button';
import { DiffView } from '../ui/diff-view';
import { FailureNotice, Notice } from '../ui/notice';
import { useAction } from '../ui/use-action';
import { SIDE_NAMES } from './side-choice';
import './import.css';

const WORDING: Record<ImportNews['kind'], { says: string; choices: Partial<Record<Side, string>> }> = {
  conflict: { says: 'The draft here is marked −, and the imported one +.', choices: SIDE_NAMES },
  approved: {
    says: 'An import changed the draft. What was approved stays as it is until you amend it.',
    choices: { theirs: 'Keep the new draft', mine: 'Put the old one back' },
  },
};

/** What an import left in a story for its owner to look at. */
export function ImportNewsNotice({ view: { story, importNews } }: { view: StoryView }): ReactNode {
  const settling = useAction();
  if (!importNews) return null;
  const { says, choices } = WORDING[importNews.kind];
  const settle = async (take: Side): Promise<void> => {
    showView(await call('backlog.settle', { story: story.id, take }));
    toastUndo('The draft is settled.');
  };
  return (
    <section className="import-news" aria-label="Imported change">
      <Notice tone="orange" title={IMPORT_NEWS_NAMES[importNews.kind]}>
        <div className="stack tight">
          <p>{says}</p>
          <DiffView
            label="The difference"
            before={importNews.before.trimEnd()}
            after={importNews.after}
            context={1}
          />
          <div className="row wrap">
            {(Object.entries(choices) as [Side, string][]).map(([side, label]) => (
              <Button
                key={side}
                small
                disabled={settling.busy}
                onClick={() => settling.run(() => settle(side))}
              >
                {label}
              </Button>
            ))}
          </div>
        </div>
      </Notice>
      <FailureNotice failure={settling.failure} />
    </section>
  );
}
