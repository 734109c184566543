import { Sparkles } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Addressee, Subject } from '../../shared/briefs/brief';
import {
  PROPOSAL_OPTIONS,
  proposalIn,
  type AskedOption,
  type BriefRequest,
} from '../../shared/briefs/request';
import { knownAbout } from '../../shared/briefs/subject';
import type { Preview } from '../../shared/briefs/view';
import { blankScenario } from '../../shared/gherkin/parse-scenario';
import type { StoryView } from '../../shared/status/view';
import type { Story } from '../../shared/story/story';
import { useProfile } from '../client/app-state';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { goToStory } from '../client/navigation';
import { useDebouncedQuery } from '../client/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { FailureNotice, Notice } from '../ui/notice';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { BriefFields } from './brief-fields';
import { BriefSections } from './brief-sections';
import { Quotations } from './findings';

function atLeastTwo(options: AskedOption[]): AskedOption[] {
  return [...options, { text: '' }, { text: '' }].slice(0, Math.max(2, options.length));
}

function firstRequest(story: Story, about: Subject | undefined, to: Addressee): BriefRequest {
  const blank = { story: story.id, about: about?.id, to, blocking: true, options: atLeastTwo([]) };
  try {
    const { question, options } = knownAbout(story, about?.id);
    return { ...blank, question, options: atLeastTwo(options) };
  } catch {
    // The preview meets the same fault, and shows it.
    return blank;
  }
}

function withoutBlanks(request: BriefRequest): BriefRequest {
  const [first, ...rest] = request.options;
  const others = rest.filter(({ text }) => text.trim());
  // Proposed Gherkin belongs to the first option, so another may not move up into its place.
  const proposal = proposalIn(request);
  const unnamed = proposal ? [{ ...first, text: PROPOSAL_OPTIONS[proposal][0] }] : [];
  return { ...request, options: [...(first?.text.trim() ? [first] : unnamed), ...others] };
}

function PreviewPane({ preview, language }: { preview?: Preview; language: string }): ReactNode {
  return (
    <section className="brief-preview stack" aria-label="Preview" tabIndex={0}>
      {preview?.flags.map(({ kind, message }) => (
        <Notice key={kind} tone="orange">
          {message}
        </Notice>
      ))}
      {preview && preview.passages.length > 0 && (
        <Notice tone="blue" title="Your sources may answer this already">
          <div className="stack tight">
            <p className="muted small">
              {preview.model
                ? `${preview.model} reads these before anybody is asked.`
                : 'These are the closest passages. With no model, nothing is decided for you.'}
            </p>
            <Quotations quotes={preview.passages} />
          </div>
        </Notice>
      )}
      {preview?.brief ? (
        <BriefSections brief={preview.brief} language={language} />
      ) : (
        <p className="muted">
          Write a question and its options. The rest is filled in from the story, and shows here.
        </p>
      )}
    </section>
  );
}

export function RaiseBriefDialog({
  view,
  about,
  onClose,
}: {
  view: StoryView;
  about?: Subject;
  onClose: () => void;
}): ReactNode {
  const { story } = view;
  const { role } = useProfile();
  const [first] = useState(() => firstRequest(story, about, role === 'owner' ? 'developer' : 'owner'));
  const form = useKeptForm(`brief ${story.id} ${about?.id ?? ''}`, onClose);
  const [request, setRequest] = form.field('request', first);
  const [running] = useState(() => new AbortController());
  const { data: preview, failure } = useDebouncedQuery('briefs.preview', withoutBlanks(request));
  const drafting = useAction();
  const raising = useAction();
  const { signal } = running;

  const close = (): void => {
    running.abort();
    onClose();
  };
  const cancel = (): void => {
    running.abort();
    form.finish();
  };
  const draft = async (): Promise<void> => {
    const drafted = await call('briefs.draft', withoutBlanks(request), { signal });
    setRequest({ ...request, ...drafted, options: atLeastTwo(drafted.options) });
  };
  const raise = async (): Promise<void> => {
    const { id, triage, effects } = await call('briefs.raise', withoutBlanks(request), { signal });
    const show = (): void => goToStory(story.id, 'briefs', id);
    form.finish();
    if (triage.result === 'resolved') {
      toast(['Your sources answer this, so nobody was interrupted.', ...effects].join(' '));
      return show();
    }
    const isNews = triage.result === 'unverified' || triage.conflict;
    toast(isNews ? `Brief raised. ${triage.reason}` : 'Brief raised.', { label: 'Show', run: show });
  };

  const busy = drafting.busy || raising.busy;
  return (
    <Dialog
      wide
      title="Ask by brief"
      onClose={close}
      onSubmit={() => raising.run(raise)}
      footer={
        <>
          {preview?.model && (
            <Button icon={Sparkles} busy={drafting.busy} disabled={busy} onClick={() => drafting.run(draft)}>
              Draft with {preview.model}
            </Button>
          )}
          <span className="grow" />
          <Button onClick={cancel}>Cancel</Button>
          <Button type="submit" variant="primary" busy={raising.busy} disabled={busy}>
            Raise brief
          </Button>
        </>
      }
    >
      <KeptNote of={form.key} />
      <FailureNotice failure={raising.failure ?? drafting.failure ?? failure} />
      <div className="brief-composer">
        <fieldset className="stack" disabled={busy}>
          <BriefFields
            request={request}
            scenario={
              about?.kind === 'scenario'
                ? story.scenarios.find(({ id }) => id === about.id)?.gherkin
                : undefined
            }
            blank={about?.kind === 'column' ? undefined : blankScenario(story.language)}
            isAboutOpenPoint={about?.kind === 'question' || about?.kind === 'column'}
            onChange={(change) => setRequest({ ...request, ...change })}
          />
        </fieldset>
        <PreviewPane preview={preview} language={story.language} />
      </div>
    </Dialog>
  );
}
