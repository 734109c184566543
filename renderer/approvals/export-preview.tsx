import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { describePlace } from '../../shared/contract/failure';
import type { ExportPlan } from '../../shared/lock/views';
import { Badge } from '../ui/badge';
import { DiffView } from '../ui/diff-view';
import { Sentences } from '../ui/lists';
import { FailureNotice, Notice } from '../ui/notice';

/** Whether only gherkin-lint stands in the way, which the owner may overrule. */
export function onlyLintRefuses({ refusals }: ExportPlan): boolean {
  return refusals.length > 0 && refusals.every(({ code }) => code === 'lint');
}

export function ExportPreview({ plan: { files, findings, refusals } }: { plan: ExportPlan }): ReactNode {
  return (
    <>
      {refusals.map((refusal, at) => (
        <FailureNotice key={at} failure={refusal} />
      ))}
      {findings.length > 0 && (
        <Notice tone="orange" title="The team’s style rules for feature files (gherkin-lint) say:">
          <Sentences
            of={findings.map(({ file, line, message }) =>
              file ? `${describePlace({ file, line: line ?? undefined })}: ${message}` : message,
            )}
          />
        </Notice>
      )}
      {files.map(({ file, before, after }) => (
        <div key={file} className="stack tight">
          <div className="row">
            <FileText className="muted" />
            <code className="verbatim">{file}</code>
            {before === null && <Badge tone="green">New file</Badge>}
            {after === null && <Badge tone="red">Deleted</Badge>}
          </div>
          <DiffView label={`Changes to ${file}`} before={before} after={after} />
        </div>
      ))}
      {files.length === 0 && refusals.length === 0 && (
        <p className="muted">The feature file has this text already. Exporting only locks it.</p>
      )}
    </>
  );
}
