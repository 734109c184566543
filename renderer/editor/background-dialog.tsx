import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { Finding } from '../../shared/checks/finding';
import { keywordsFor } from '../../shared/gherkin/keywords';
import { backgroundOf } from '../../shared/story/backgrounds';
import type { Story } from '../../shared/story/story';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { useCoreQuery } from '../client/queries';
import { showView } from '../story/story-actions';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-action';

const GherkinEditor = lazy(() => import('./gherkin-editor'));
const NO_FINDINGS: Finding[] = [];

export function BackgroundDialog(props: { story: Story; claim?: string; onClose: () => void }): ReactNode {
  const { story, claim, onClose } = props;
  const { language } = story;
  const blank = `${keywordsFor(language, 'background')[0]}:\n  ${keywordsFor(language, 'given')[0]}`;
  const [initial] = useState(backgroundOf(story, claim) ?? blank);
  const form = useKeptForm(`background ${story.id} ${claim ?? ''}`, onClose);
  const [text, setText] = form.field('text', initial);
  const known = useCoreQuery('checks.steps', {}).data ?? [];
  const { busy, failure, run } = useAction();
  const save = (): void =>
    run(async () => {
      showView(await call('story.edit', { story: story.id, edits: [{ type: 'background', claim, text }] }));
      form.finish();
    });
  const rule = story.claims.find(({ id }) => id === claim)?.text;
  return (
    <Dialog
      wide
      title={initial === blank ? 'New Background' : 'Edit the Background'}
      description={`Its steps run before each scenario ${rule ? `under “${rule}”` : 'of the story'}. A scenario that opens with the same steps loses them.`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={form.finish}>Cancel</Button>
          <Button variant="primary" busy={busy} disabled={text === blank} onClick={save}>
            Save
          </Button>
        </>
      }
    >
      <KeptNote of={form.key} />
      <Suspense>
        <GherkinEditor
          {...{ text, language }}
          findings={NO_FINDINGS}
          steps={known}
          onChange={setText}
          onSubmit={save}
        />
      </Suspense>
      <FailureNotice failure={failure} />
    </Dialog>
  );
}
