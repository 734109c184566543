import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { Finding } from '../../shared/checks/finding';
import { blankScenario, parseScenario } from '../../shared/gherkin/parse-scenario';
import type { StoryView } from '../../shared/status/view';
import { proposedClaim } from '../../shared/story/by-claim';
import { notRejected } from '../../shared/story/item';
import type { Scenario, Story } from '../../shared/story/story';
import { FindingList } from '../checks/finding-list';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { useCoreQuery, useDebouncedQuery } from '../client/queries';
import { editStory } from '../story/story-actions';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Select } from '../ui/fields';
import { GherkinText } from '../ui/gherkin-text';
import { Keys } from '../ui/keys';
import { FailureNotice, Notice } from '../ui/notice';
import { useAction } from '../ui/use-action';
import { approvalHint } from './approval-hint';

const GherkinEditor = lazy(() => import('./gherkin-editor'));
const NO_FINDINGS: Finding[] = [];

interface ScenarioDialogProps {
  view: StoryView;
  /** Without one, it writes a new scenario, under `claim` if given. */
  scenario?: Scenario;
  claim?: string;
  /** The answered question that a new scenario shows. */
  decision?: string;
  onClose: () => void;
}

/** Says what else saving accepts. Moving an accepted scenario under a proposed claim is refused instead. */
function saveLabel(story: Story, scenario: Scenario | undefined, claim: string, isEdited: boolean): string {
  const takesClaim = proposedClaim(story, claim) !== undefined;
  if (scenario?.state === 'proposed')
    return isEdited ? `Save and accept${takesClaim ? ' with its claim' : ''}` : 'Save';
  return takesClaim && (!scenario || scenario.claim === claim) ? 'Save and accept the claim' : 'Save';
}

export function ScenarioDialog({ view, scenario, onClose, ...props }: ScenarioDialogProps): ReactNode {
  const { id: story, language, claims } = view.story;
  const [initial] = useState(scenario?.gherkin ?? blankScenario(language));
  const form = useKeptForm(
    `scenario ${story} ${scenario?.id ?? `new ${props.claim ?? props.decision ?? ''}`}`,
    onClose,
  );
  const [gherkin, setGherkin] = form.field('gherkin', initial);
  const [claim, setClaim] = form.field('claim', scenario?.claim ?? props.claim ?? '');
  const [failsAt, setFailsAt] = form.field('failsAt', scenario?.failsAt ?? '');
  const shown = view.story.questions.find(({ id }) => id === props.decision);
  const blank = !gherkin.trim() || (!scenario && gherkin === initial);
  const checked = useDebouncedQuery('checks.scenario', blank ? null : { story, item: scenario?.id, gherkin });
  const findings = checked.data ?? NO_FINDINGS;
  const known = useCoreQuery('checks.steps', {}).data ?? [];
  const steps = [...new Set(parseScenario(gherkin, language).scenario?.steps.map(({ text }) => text))];
  const fields = {
    gherkin: gherkin.trimEnd(),
    claim: notRejected(claims).some(({ id }) => id === claim) ? claim : null,
    failsAt: steps.includes(failsAt) ? failsAt : null,
  };
  const isApproved = view.lock.scenarios.includes(scenario?.id ?? '');
  const review = useCoreQuery('lock.review', isApproved ? { story } : null).data;
  const approved = review?.scenarios.find(({ id }) => id === scenario?.id);

  const { run } = useAction();
  const write = async (): Promise<void> => {
    if (blank) return;
    const saved = await editStory(
      story,
      scenario
        ? { type: 'scenario', item: scenario.id, ...fields }
        : { type: 'add-scenario', ...fields, decision: shown?.id },
    );
    if (saved) form.finish();
  };
  const save = (): void => run(write);
  const footer = (
    <>
      <span className="grow muted small">
        <Keys keys="Mod Enter" /> saves
      </span>
      <Button onClick={form.finish}>Cancel</Button>
      <Button variant="primary" disabled={blank} onClick={save}>
        {saveLabel(view.story, scenario, claim, gherkin !== initial)}
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      title={scenario ? 'Edit the scenario' : 'New scenario'}
      description={
        isApproved && scenario
          ? approvalHint(approved, scenario, fields, language)
          : 'Given the situation, When something happens, Then an outcome that somebody can see.'
      }
      footer={footer}
      onClose={onClose}
    >
      {scenario && scenario.gherkin !== initial && scenario.gherkin !== gherkin.trimEnd() && (
        <Notice tone="orange" title="It was changed elsewhere meanwhile. Saving replaces this version:">
          <GherkinText text={scenario.gherkin} language={language} />
        </Notice>
      )}
      <KeptNote of={form.key} />
      {shown && <Notice title={shown.text}>{shown.resolution?.text}</Notice>}
      <Suspense>
        <GherkinEditor
          {...{ language, findings }}
          text={gherkin}
          steps={known}
          onChange={setGherkin}
          onSubmit={save}
        />
      </Suspense>
      <div aria-live="polite">
        <FindingList view={view} findings={findings} />
        <FailureNotice failure={checked.failure} />
      </div>
      <div className="row wrap">
        <Select className="grow" label="It shows the claim" value={claim} onChange={setClaim}>
          <option value="">None</option>
          {notRejected(claims).map(({ id, text }) => (
            <option key={id} value={id}>
              {text}
            </option>
          ))}
        </Select>
        <Select
          className="grow"
          label="Before it is built, it should fail at"
          value={failsAt}
          onChange={setFailsAt}
        >
          <option value="">Any outcome step</option>
          {steps.filter(Boolean).map((text) => (
            <option key={text}>{text}</option>
          ))}
        </Select>
      </div>
    </Dialog>
  );
}
