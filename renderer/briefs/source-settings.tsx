import type { ReactNode } from 'react';
import { agentFileSchema } from '../../shared/briefs/triage';
import { attempt, call } from '../client/call';
import { useCoreQuery } from '../client/queries';
import { Button, CopyButton } from '../ui/button';
import { Checkbox } from '../ui/fields';
import { Section } from '../ui/layout';
import { FailureNotice } from '../ui/notice';
import { toast } from '../ui/toasts';
import { AuthorityList } from './authority-list';
import './briefs.css';

async function addSnippet(file: (typeof agentFileSchema.options)[number]): Promise<void> {
  const result = await attempt(call('briefs.addSnippet', { file }));
  if (result) toast(result.changed ? `Added to ${file}.` : `${file} has it already.`);
}

export function SourceSettings(): ReactNode {
  const { data, failure, reload } = useCoreQuery('briefs.settings', {});
  if (!data) return <FailureNotice failure={failure} />;
  return (
    <>
      <Section
        title="Authorities"
        hint="Searched before anybody is asked: Markdown, text, schema and API files. Where two disagree, the higher one decides."
      >
        <AuthorityList ranks={data.ranks} />
      </Section>
      <Section title="Other branches">
        <Checkbox
          label="Look for new briefs in the background"
          hint="Fetches from the remote every two minutes. Your files never change until you pull."
          defaultChecked={data.backgroundFetch}
          onChange={(backgroundFetch) =>
            void attempt(call('briefs.saveSettings', { backgroundFetch })).then(reload)
          }
        />
      </Section>
      <Section
        title="Instructions for coding agents"
        hint="They point an agent to each story’s hand-off page, and tell it how to stop and ask."
      >
        <div className="row wrap">
          {agentFileSchema.options.map((file) => (
            <Button key={file} onClick={() => void addSnippet(file)}>
              Add to {file}
            </Button>
          ))}
          <CopyButton text={data.snippet} />
        </div>
        <details>
          <summary className="muted">Read them</summary>
          <pre className="code-block brief-more">{data.snippet}</pre>
        </details>
      </Section>
    </>
  );
}
