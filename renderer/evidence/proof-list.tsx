import type { ReactNode } from 'react';
import { summariseProof } from '../../shared/evidence/print-proof';
import type { Run } from '../../shared/evidence/proof';
import type { DatedProof } from '../../shared/evidence/story-evidence';
import {
  describeCode,
  describeFault,
  describeRun,
  ENVELOPE_TITLES,
  fileLists,
} from '../../shared/evidence/wording';
import { Badge } from '../ui/badge';
import { Section } from '../ui/layout';
import { Notice } from '../ui/notice';
import { TimeAgo } from '../ui/time-ago';
import { FactMark } from './fact-mark';

export function RunOutput({ run }: { run: Run }): ReactNode {
  return (
    <div className="stack tight">
      <span className="muted small">{describeRun(run)}</span>
      <pre className="code-block">{[`$ ${run.command}`, ...run.output].join('\n')}</pre>
    </div>
  );
}

/** Which claims noticed each fault, in the newest run that tried any. One that was cut short comes second. */
export function FaultList({ proofs }: { proofs: DatedProof[] }): ReactNode {
  const tried = proofs.filter(({ faults }) => faults.length > 0);
  const proof = tried.find(({ stale, faults }) => !stale && faults.every(({ ran }) => ran)) ?? tried[0];
  if (!proof) return null;
  return (
    <Section title="Planted bugs">
      <dl className="evidence-facts wide">
        {proof.faults.map((fault, at) => (
          <div key={at}>
            <dt>
              <FactMark
                state={
                  proof.stale
                    ? 'stale'
                    : !fault.ran
                      ? 'not-measured'
                      : fault.noticedBy.length > 0
                        ? 'yes'
                        : 'no'
                }
              >
                {fault.name}
              </FactMark>
            </dt>
            <dd>
              {proof.stale && 'Stale. '}
              {describeFault(fault)}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

function ProofDetails({ proof }: { proof: DatedProof }): ReactNode {
  const { at, by, imported, stale, errors, notices, envelope, runs } = proof;
  const failures = ENVELOPE_TITLES.map(([wanted, title]): [string, string[]] => [
    title,
    envelope.flatMap(({ state, name, file, line }) => (state === wanted ? `${name} (${file}:${line})` : [])),
  ]).filter(([, names]) => names.length > 0);
  return (
    <details className="evidence-proof">
      <summary>
        {imported ? `Imported from ${imported}` : `Run by ${by}`}, <TimeAgo at={at} />{' '}
        <span className="muted">{summariseProof(proof)}</span> {stale && <Badge tone="orange">Stale</Badge>}{' '}
        {envelope.some(({ state }) => state === 'new-failure') && <Badge tone="red">Others newly fail</Badge>}
      </summary>
      <div className="stack">
        <p>On {describeCode(proof)}.</p>
        {[...errors, ...notices].map((error) => (
          <Notice key={error} tone="orange">
            {error}
          </Notice>
        ))}
        {[...failures, ...fileLists(proof)].map(([title, entries], index) => (
          <p key={index}>
            <strong>{title}:</strong> {entries.join(', ')}
          </p>
        ))}
        {runs.map((run, index) => (
          <RunOutput key={index} run={run} />
        ))}
      </div>
    </details>
  );
}

export function ProofList({ proofs }: { proofs: DatedProof[] }): ReactNode {
  if (proofs.length === 0) return null;
  return (
    <Section title="What this rests on">
      {proofs.map((proof) => (
        <ProofDetails key={proof.id} proof={proof} />
      ))}
    </Section>
  );
}
