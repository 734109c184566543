import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { BackgroundDialog } from '../editor/background-dialog';
import { ScenarioDialog } from '../editor/scenario-dialog';
import type { Editing } from './item-cards';

export function StepEditor(props: { view: StoryView; editing: Editing; onClose: () => void }): ReactNode {
  const { view, editing, onClose } = props;
  const { scenario, claim, decision, background } = editing;
  if (background) return <BackgroundDialog story={view.story} claim={claim} onClose={onClose} />;
  return (
    <ScenarioDialog
      {...{ view, claim, decision, onClose }}
      scenario={view.story.scenarios.find(({ id }) => id === scenario)}
    />
  );
}
