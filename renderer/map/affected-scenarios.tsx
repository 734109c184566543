import { Lock, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { FATE_WORDS, unsentAmendments, type Fate } from '../../shared/story/amendments';
import type { Affected, Question } from '../../shared/story/question';
import { sideOf } from '../../shared/story/sides';
import { call } from '../client/call';
import { goToStory } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { showView } from '../story/story-actions';
import { Button } from '../ui/button';
import { GherkinText } from '../ui/gherkin-text';
import { Fold } from '../ui/lists';
import { FailureNotice } from '../ui/notice';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { WordChanges } from '../ui/word-changes';

function Amendment({ affected: { story, scenario, gherkin, proposal } }: { affected: Affected }): ReactNode {
  const { data: other, failure } = useCoreQuery('story.get', { story });
  if (!other) return <FailureNotice failure={failure} />;
  const now = other.story.scenarios.find(({ id }) => id === scenario)?.gherkin;
  const shown = gherkin ?? now;
  return (
    <>
      {now && gherkin && now !== gherkin ? (
        <WordChanges before={now} after={gherkin} />
      ) : (
        shown && <GherkinText text={shown} language={other.story.language} />
      )}
      <button
        type="button"
        className="link small"
        onClick={() => goToStory(story, 'map', proposal ?? scenario)}
      >
        {proposal ? 'See the proposal in' : 'Open'} “{other.title}”
      </button>
    </>
  );
}

function summaryOf({ name, scenario, gherkin, proposal }: Affected, item: Question, fate?: Fate): string {
  const called = `“${name ?? (gherkin ? scenarioName(gherkin) : scenario)}”`;
  if (proposal) return `An amendment of ${called} ${FATE_WORDS[fate ?? 'proposed']}`;
  return sideOf(item) === 'given-up' ? `${called} stays as it is` : `Would change ${called}`;
}

/** The locked scenarios of other stories that a question bears on, each with how it would have to read. */
export function AffectedScenarios({ story, item }: { story: string; item: Question }): ReactNode {
  const { busy, failure, run } = useAction();
  const isSent = item.affects?.some(({ proposal }) => proposal);
  const { data: view } = useCoreQuery('story.get', isSent ? { story } : null);
  if (!item.affects?.length) return null;
  const unsent = unsentAmendments(item).length;
  const propose = async (): Promise<void> => {
    showView(await call('personas.amend', { story, question: item.id }));
    toast('Proposed. What is locked stays until the amendment is accepted and approved.');
  };
  return (
    <div className="affected">
      {item.affects.map((affected) => (
        <Fold
          key={affected.scenario}
          summary={
            <>
              <Lock role="img" aria-label="Locked" />
              <span className="grow">
                {summaryOf(affected, item, view?.amendments?.[affected.proposal ?? ''])}
              </span>
            </>
          }
        >
          <Amendment affected={affected} />
        </Fold>
      ))}
      {unsent > 0 && (
        <div className="row">
          <Button small icon={Send} busy={busy} onClick={() => run(propose)}>
            {unsent === 1 ? 'Propose the amendment' : `Propose the ${unsent} amendments`}
          </Button>
        </div>
      )}
      <FailureNotice failure={failure} />
    </div>
  );
}
