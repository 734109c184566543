import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  FACT_NAMES,
  FACT_TITLES,
  type ClaimEvidence,
  type FactName,
  type ScenarioEvidence,
} from '../../shared/evidence/story-evidence';
import { CONCLUSION_TITLES } from '../../shared/evidence/wording';
import type { Story } from '../../shared/story/story';
import { Button } from '../ui/button';
import { GherkinText } from '../ui/gherkin-text';
import { Notice } from '../ui/notice';
import { TimeAgo } from '../ui/time-ago';
import { FactMark } from './fact-mark';
import { GuardDialog, GuardNotice } from './guard-mark';
import { ConclusionDialog, ReviewDialog } from './judgement-dialogs';

const MEANINGS: Record<FactName, string> = {
  intact: 'The feature file says what was approved.',
  approved: 'Who approved the text.',
  passing: 'The scenarios pass with the current code.',
  redBefore: 'They fail on an old build, or with a planted bug.',
  sensitive: 'They fail when an expected value is changed.',
  reviewed: 'Somebody other than the approver read the step code.',
};

function ScenarioFacts({ story, scenario }: { story: Story; scenario: ScenarioEvidence }): ReactNode {
  const { name, gherkin, facts, failing, conclusion, guard } = scenario;
  const [dialog, setDialog] = useState<'conclusion' | 'review' | 'guard'>();
  const close = (): void => setDialog(undefined);
  const offer = (wanted: typeof dialog, label: string): ReactNode => (
    <>
      {' '}
      <button type="button" className="link" onClick={() => setDialog(wanted)}>
        {label}
      </button>
    </>
  );
  const conclude = failing && (
    <Button small onClick={() => setDialog('conclusion')}>
      {conclusion ? 'Conclude again' : 'Conclude'}
    </Button>
  );
  return (
    <article className="evidence-scenario" aria-label={name}>
      <div className="stack">
        <GherkinText text={gherkin} language={story.language} />
        <GuardNotice scenario={scenario} />
        {conclusion && conclusion.kind !== 'review' ? (
          <Notice tone="blue" title={CONCLUSION_TITLES[conclusion.kind]} actions={conclude}>
            {conclusion.reason}
            <div className="muted small">
              {conclusion.by}, <TimeAgo at={conclusion.at} />
            </div>
          </Notice>
        ) : (
          failing && (
            <Notice tone="orange" actions={conclude}>
              Is the product wrong, or the scenario?
            </Notice>
          )
        )}
      </div>
      <dl className="evidence-facts">
        {FACT_NAMES.map((factName) => {
          const { state, label, detail, points, output } = facts[factName];
          return (
            <div key={factName}>
              <dt>
                <FactMark state={state}>{FACT_TITLES[factName]}</FactMark>
              </dt>
              <dd className="stack tight">
                <span className={state === 'not-measured' ? 'muted' : undefined}>
                  {(state === 'stale' || state === 'not-measured') && `${label}. `}
                  {state !== 'not-measured' && detail}
                  {factName === 'reviewed' && state !== 'yes' && offer('review', 'Record a review')}
                  {factName === 'redBefore' &&
                    state === 'no' &&
                    !guard &&
                    facts.passing.state === 'yes' &&
                    offer('guard', 'Mark it as guarding unchanged behaviour')}
                </span>
                {points?.map((point, at) => (
                  <span key={at} className="evidence-point">
                    {point}
                  </span>
                ))}
                {output && output.length > 0 && <pre className="code-block">{output.join('\n')}</pre>}
              </dd>
            </div>
          );
        })}
      </dl>
      {dialog === 'conclusion' && <ConclusionDialog story={story} scenario={scenario} onClose={close} />}
      {dialog === 'review' && <ReviewDialog story={story} scenario={scenario} onClose={close} />}
      {dialog === 'guard' && <GuardDialog scenario={scenario} onClose={close} />}
    </article>
  );
}

function Claim({ story, claim }: { story: Story; claim: ClaimEvidence }): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  // What needs attention opens by itself, until the user says otherwise.
  const open =
    chosen ??
    (FACT_NAMES.some((name) => claim.facts[name].state === 'no') ||
      claim.scenarios.some(({ guard }) => guard));
  return (
    <section className="evidence-claim" aria-label={claim.text}>
      <button type="button" className="evidence-row" aria-expanded={open} onClick={() => setChosen(!open)}>
        <span className="evidence-claim-text">
          <ChevronRight />
          {claim.text}
        </span>
        {FACT_NAMES.map((name) => {
          const { state, label, detail } = claim.facts[name];
          return (
            <span key={name} className="evidence-cell" title={`${label}. ${detail}`}>
              <span className="evidence-cell-title">{FACT_TITLES[name]}: </span>
              <FactMark state={state}>
                <span>{label}</span>
              </FactMark>
            </span>
          );
        })}
      </button>
      {open &&
        claim.scenarios.map((scenario) => (
          <ScenarioFacts key={scenario.id} story={story} scenario={scenario} />
        ))}
      {open && claim.scenarios.length === 0 && (
        <p className="evidence-scenario muted">No scenario shows this claim.</p>
      )}
    </section>
  );
}

export function ClaimList({ story, claims }: { story: Story; claims: ClaimEvidence[] }): ReactNode {
  return (
    <div className="evidence-claims">
      <div className="evidence-row evidence-heading" aria-hidden>
        <span>Claim</span>
        {FACT_NAMES.map((name) => (
          <span key={name} title={MEANINGS[name]}>
            {FACT_TITLES[name]}
          </span>
        ))}
      </div>
      {claims.map((claim) => (
        <Claim key={claim.id ?? claim.scenarios[0]?.id} story={story} claim={claim} />
      ))}
    </div>
  );
}
