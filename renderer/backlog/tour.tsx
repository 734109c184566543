import { Circle, CircleCheck, Sparkles, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { EXAMPLE_FOLDER } from '../../shared/api/workspace';
import type { Tour, TourStep } from '../../shared/status/tour';
import { useApp } from '../client/app-state';
import { attempt, call } from '../client/call';
import { go, goToStory, useNavigation } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { Button, IconButton } from '../ui/button';
import { titleOfStep, wordsOfStep } from './tour-words';
import './tour.css';

const TITLE = 'The first five minutes';
const FINISHED = 'That is the tour. This is your own copy, so try anything, or write a story of your own.';

function useTour(): Tour | undefined {
  const mayBeExample = useApp(({ state }) => state?.workspace?.name === EXAMPLE_FOLDER);
  const { data } = useCoreQuery('workspace.tour', mayBeExample ? {} : null);
  return data && data.steps.length > 0 ? data : undefined;
}

const isDone = ({ stage }: TourStep): boolean => stage === 'done';

/** The one that is half done, or else the first that is not. */
const nextOf = ({ steps }: Tour): TourStep | undefined =>
  steps.find(({ stage }) => stage !== 'open' && stage !== 'done') ?? steps.find((step) => !isDone(step));

const show = ({ name, story, item }: TourStep): void =>
  goToStory(story, name === 'tamper' ? 'approve' : 'map', item);

const hide = (hidden: boolean): void => void attempt(call('workspace.hideTour', { hidden }));

async function tamper(step: TourStep): Promise<void> {
  await call('workspace.tamper', {});
  show(step);
}

/** One button throughout, so that it keeps the focus from step to step. */
function Onward({ step }: { step?: TourStep }): ReactNode {
  const [label, act] = !step
    ? ['All stories', () => go({ screen: 'backlog' })]
    : step.name === 'tamper' && step.stage === 'open'
      ? ['Make the edit for me', () => void attempt(tamper(step))]
      : ['Show me', () => show(step)];
  return (
    <Button small variant="primary" onClick={act}>
      {label}
    </Button>
  );
}

function Tick({ step }: { step: TourStep }): ReactNode {
  return isDone(step) ? (
    <CircleCheck className="tour-done" role="img" aria-label="Done:" />
  ) : (
    <Circle role="img" aria-label="To do:" />
  );
}

/** On the example's first screen: all the steps, and what to do next. */
export function TourCard(): ReactNode {
  const tour = useTour();
  if (!tour) return null;
  if (tour.hidden) {
    return (
      <p className="tour-again">
        <button className="link small" onClick={() => hide(false)}>
          Show the tour
        </button>
      </p>
    );
  }
  const next = nextOf(tour);
  return (
    <section className="tour tour-card stack tight" aria-label={TITLE}>
      <div className="row wrap">
        <h2>{TITLE}</h2>
        <span className="grow row muted small">
          <Sparkles /> The personas’ turns are by a model, prepared beforehand. The checks run as you look.
        </span>
        <IconButton small icon={X} label="Hide the tour" onClick={() => hide(true)} />
      </div>
      <ol className="plain-list tour-steps">
        {tour.steps.map((step) => (
          <li key={step.name}>
            <button
              className="row"
              aria-current={step === next ? 'step' : undefined}
              onClick={() => show(step)}
            >
              <Tick step={step} />
              {titleOfStep(step)}
            </button>
          </li>
        ))}
      </ol>
      <div className="row">
        <p className="grow">{next ? wordsOfStep(next) : FINISHED}</p>
        {next && <Onward step={next} />}
      </div>
    </section>
  );
}

/** Above a story of the tour: what the last step came to, and the next. */
export function TourBar(): ReactNode {
  const tour = useTour();
  const story = useNavigation(({ route }) => route.screen === 'story' && route.story);
  if (!tour || tour.hidden || !tour.steps.some((step) => step.story === story)) return null;
  const next = nextOf(tour);
  const at = next ? tour.steps.indexOf(next) : tour.steps.length;
  const last = tour.steps[at - 1];
  return (
    <section className="tour tour-bar row" aria-label={TITLE}>
      <div className="grow" role="status">
        {last && isDone(last) && (!next || next.stage === 'open') && (
          <p className="tour-last row small">
            <Tick step={last} /> {titleOfStep(last)}. {wordsOfStep(last)}
          </p>
        )}
        <p>
          {next && (
            <strong>
              {at + 1} of {tour.steps.length}: {titleOfStep(next)}.{' '}
            </strong>
          )}
          {next ? wordsOfStep(next) : FINISHED}
        </p>
      </div>
      <Onward step={next} />
      <IconButton small icon={X} label="Hide the tour" onClick={() => hide(true)} />
    </section>
  );
}
