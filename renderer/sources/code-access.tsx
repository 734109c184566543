import { useState, type ReactNode } from 'react';
import { codeReadsOf, describeRead } from '../../shared/sources/describe-source';
import type { Story } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { attempt, call } from '../client/call';
import { setAnswer, useCoreQuery } from '../client/queries';
import { Checkbox } from '../ui/fields';
import { Fold, Sentences } from '../ui/lists';
import { FailureNotice } from '../ui/notice';

/** The user's consent for this workspace, and all that has been read for this story. */
export function CodeAccess({ story }: { story: Story }): ReactNode {
  const { data, failure } = useCoreQuery('sources.code', {}, { refetchOnWindowFocus: true });
  const [saving, setSaving] = useState<boolean>();
  const reads = codeReadsOf(story);
  const allow = async (allowed: boolean): Promise<void> => {
    setSaving(allowed);
    const saved = await attempt(call('sources.allowCode', { allowed }));
    if (saved) setAnswer('sources.code', {}, saved);
    setSaving(undefined);
  };
  return (
    <div className="stack tight">
      <FailureNotice failure={failure} />
      <Checkbox
        label="Let the Technician read this workspace’s code"
        hint="What it reads goes to your model, and is listed here. Only files that git tracks, less ignored files and evident secrets. This is your own setting, for every story of this workspace."
        disabled={!data}
        checked={saving ?? data?.allowed ?? false}
        onChange={(allowed) => void allow(allowed)}
      />
      {reads.length > 0 && (
        <Fold summary={`The Technician has looked at the code ${plural(reads.length, 'time')}`}>
          <Sentences of={reads.map(describeRead)} />
        </Fold>
      )}
    </div>
  );
}
