import { Download, FlaskConical, Upload } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { printEvidence } from '../../shared/evidence/print-evidence';
import { summariseProof, troubledRuns } from '../../shared/evidence/print-proof';
import type { Proof } from '../../shared/evidence/proof';
import type { StoryView } from '../../shared/status/view';
import { call } from '../client/call';
import { goToStory } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { pickFiles, saveFile, uploadOf } from '../ui/files';
import { Empty, Section } from '../ui/layout';
import { FailureNotice, Notice } from '../ui/notice';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { ClaimList } from './claim-list';
import { FaultList, ProofList, RunOutput } from './proof-list';
import { useProving } from './proving';
import { RunPanel } from './run-panel';
import './evidence.css';

function RunErrors({ proof }: { proof?: Proof }): ReactNode {
  if (!proof?.errors.length) return null;
  return (
    <Notice tone="red" title="Not everything could be measured">
      <div className="stack tight">
        {proof.errors.map((error) => (
          <p key={error}>{error}</p>
        ))}
        {troubledRuns(proof).map((run, at) => (
          <RunOutput key={at} run={run} />
        ))}
      </div>
    </Notice>
  );
}

export function EvidenceTab({ view: { story } }: { view: StoryView }): ReactNode {
  // Only the specs are watched, and the code changes while the user is in another window.
  const { data, failure, reload } = useCoreQuery(
    'evidence.show',
    { stories: [story.id] },
    { refetchOnWindowFocus: true },
  );
  const proof = useProving((all) => all[story.id]?.proof);
  const runFailure = useProving((all) => all[story.id]?.failure);
  const importing = useAction();

  useEffect(() => {
    if (proof) reload();
  }, [proof, reload]);

  const [evidence] = data ?? [];
  if (!evidence)
    return (
      <div className="page">
        <FailureNotice failure={failure} />
      </div>
    );
  if (!evidence.exported) {
    return (
      <Empty
        icon={FlaskConical}
        title="Nothing to measure yet"
        actions={<Button onClick={() => goToStory(story.id, 'approve')}>Go to Approve</Button>}
      >
        Once this story is approved and exported, your team’s own test runner can show whether its scenarios
        would notice a broken product.
      </Empty>
    );
  }

  const importReport = async (): Promise<void> => {
    const [file] = await pickFiles('.json,.ndjson,.jsonl,.txt');
    if (!file) return;
    importing.run(async () => {
      toast(`Imported. ${summariseProof(await call('evidence.import', { report: await uploadOf(file) }))}`);
      reload();
    });
  };
  const actions = (
    <>
      <Button small icon={Upload} busy={importing.busy} onClick={() => void importReport()}>
        Import a CI report
      </Button>
      <Button
        small
        icon={Download}
        onClick={() => saveFile(`evidence-${story.id}.md`, printEvidence([evidence]))}
      >
        Save as Markdown
      </Button>
    </>
  );
  return (
    <div className="page evidence">
      <Section title="Would the scenarios notice a broken product?" actions={actions}>
        <RunPanel story={story.id} />
        <FailureNotice failure={runFailure} />
        <FailureNotice failure={importing.failure} />
        <RunErrors proof={proof} />
        {proof?.notices.map((notice) => (
          <Notice key={notice} tone="orange">
            {notice}
          </Notice>
        ))}
        {evidence.unreadable.map((unreadable, at) => (
          <FailureNotice key={at} failure={unreadable} />
        ))}
        <p className="visually-hidden" role="status">
          {proof && `Finished. ${summariseProof(proof)}`}
        </p>
        <ClaimList story={story} claims={evidence.claims} />
      </Section>
      <FaultList proofs={evidence.proofs} />
      <ProofList proofs={evidence.proofs} />
    </div>
  );
}
