import { Mail } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Subject } from '../../shared/briefs/brief';
import type { Step, StepKind } from '../../shared/meeting/agenda';
import { again } from '../../shared/meeting/walk';
import type { StoryView } from '../../shared/status/view';
import { isColumnId } from '../../shared/tables/column';
import { RaiseBriefDialog } from '../briefs/raise-brief-dialog';
import { WithFindingsAcross } from '../map/findings-across';
import { Badge } from '../ui/badge';
import { Boundary } from '../ui/boundary';
import { Button } from '../ui/button';
import { isCovered, isTyping } from '../ui/keyboard';
import { AtHand } from './at-hand';
import type { Editing } from './item-cards';
import { SettledStep } from './settled-step';
import { StepCards } from './step-cards';
import { StepEditor } from './step-editor';
import { useWalk } from './use-walk';
import { leadingCard, useWalkKeys } from './use-walk-keys';
import { WalkBar } from './walk-bar';
import { WalkEnd } from './walk-end';
import './walk.css';

const NAMES: Record<StepKind, string> = {
  contradiction: 'A contradiction',
  across: 'A contradiction with another story',
  stale: 'A stale item',
  conflict: 'A conflict in a table',
  costly: 'A question that is costly to get wrong',
  gap: 'A gap in a table',
  question: 'A question',
  finding: 'Something to put right',
  brief: 'An open brief',
  clause: 'Who wants this, and why',
  claim: 'A claim and its examples',
  proposal: 'A proposal',
  defaults: 'Lesser points',
  examples: 'Decisions with no example',
  scenario: 'A first scenario',
  unused: 'An unused passage',
};

function subjectOf({ kind, item, blockers }: Step): Subject | undefined {
  if (item && blockers[0]?.kind === 'question') return { kind: 'question', id: item };
  return item && kind === 'gap' && isColumnId(item) ? { kind: 'column', id: item } : undefined;
}

/** Takes the owner through everything that is open in a story, and ends at the approval. */
export function FocusedView({ view, canPark }: { view: StoryView; canPark?: boolean }): ReactNode {
  const { agenda, walk, move } = useWalk(view);
  const visit = walk.trail.find(({ key }) => key === walk.at);
  const step = agenda.find(({ key }) => key === walk.at);
  // The dialogs are held here, so that one stays open if its step is settled elsewhere meanwhile.
  const [editing, setEditing] = useState<Editing>();
  const [parking, setParking] = useState<Subject>();
  const stage = useRef<HTMLElement>(null);
  useWalkKeys(stage);

  const undecided = step?.proposals.join();
  const hasDialog = Boolean(editing ?? parking);
  useEffect(() => {
    // A tab that opened the view takes the focus only after this has run.
    const timer = setTimeout(() => {
      if (hasDialog || isTyping() || isCovered()) return;
      const card = leadingCard(stage.current) ?? stage.current;
      card?.focus({ preventScroll: true });
      // No key may decide a card that is out of sight.
      if (card && card.getBoundingClientRect().top > innerHeight) card.scrollIntoView({ block: 'nearest' });
    });
    return () => clearTimeout(timer);
  }, [walk.at, visit?.state, undecided, hasDialog]);

  // A small window scrolls as a whole, and the next step would begin out of sight.
  useEffect(() => {
    if (!isTyping()) stage.current?.closest('.walk')?.scrollIntoView({ block: 'start' });
  }, [walk.at]);

  const subject = canPark && step ? subjectOf(step) : undefined;
  const name = visit ? NAMES[step?.kind ?? visit.kind] : 'The approval';
  return (
    <div className="walk">
      <WalkBar {...{ walk, agenda, move }} />
      <div className="walk-body" key={walk.at}>
        <section ref={stage} className="walk-step stack" aria-label={name} tabIndex={-1}>
          {visit && (
            <div className="row wrap walk-heading">
              <h2>{name}</h2>
              <span className="grow row">
                {!step ? (
                  <Badge>No longer open</Badge>
                ) : (
                  step.blockers.length === 0 && (
                    <Badge>{step.proposals.length > 0 ? 'Left out unless accepted' : 'Does not block'}</Badge>
                  )
                )}
              </span>
              {subject && (
                <Button small icon={Mail} aria-keyshortcuts="P" onClick={() => setParking(subject)}>
                  Park it <kbd aria-hidden>P</kbd>
                </Button>
              )}
            </div>
          )}
          <Boundary>
            <WithFindingsAcross story={view.story.id}>
              {step ? (
                <StepCards view={view} step={step} onEdit={setEditing} />
              ) : visit ? (
                <SettledStep view={view} visit={visit} onEdit={setEditing} />
              ) : (
                <WalkEnd view={view} left={agenda.length} onAgain={() => move(again(walk, agenda))} />
              )}
            </WithFindingsAcross>
          </Boundary>
        </section>
        {step && step.kind !== 'brief' && (
          <Boundary>
            <AtHand story={view.story} step={step} />
          </Boundary>
        )}
      </div>
      {editing && <StepEditor view={view} editing={editing} onClose={() => setEditing(undefined)} />}
      {parking && <RaiseBriefDialog view={view} about={parking} onClose={() => setParking(undefined)} />}
    </div>
  );
}
