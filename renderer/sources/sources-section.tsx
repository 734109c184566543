import { Paperclip } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { SourceList } from '../../shared/api/sources';
import { describeExtent, SOURCE_NAMES } from '../../shared/sources/describe-source';
import { FILE_LIMITS } from '../../shared/sources/limits';
import type { Source } from '../../shared/sources/source';
import type { Attachment } from '../../shared/story/source';
import type { Story } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { attempt, call } from '../client/call';
import { useCoreQuery } from '../client/queries';
import { refreshStory, toastUndo } from '../story/story-actions';
import type { Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { pickFiles } from '../ui/files';
import { Section } from '../ui/layout';
import { Rows, Sentences } from '../ui/lists';
import { FailureNotice, Notice } from '../ui/notice';
import { CodeAccess } from './code-access';
import { Excerpts, SentPicture, SentText, SourceRow } from './source-row';
import type { Attaching } from './use-attaching';
import './sources.css';

const TONES: Record<Source['kind'], Tone> = {
  attachment: 'accent',
  authority: 'purple',
  document: 'blue',
  decision: 'yellow',
  scenario: 'green',
};

async function detach(story: string, { file, name }: Attachment): Promise<void> {
  if (!(await attempt(call('sources.detach', { story, files: [file] })))) return;
  toastUndo(`Removed ${name}.`);
  await refreshStory();
}

function attachmentRow(story: string, attachment: Attachment, list?: SourceList): ReactNode {
  const { file, name, text = file } = attachment;
  const source = list?.sources.find((each) => each.file === text);
  const isPicture = list?.pictures.includes(file);
  const detail = source ? describeExtent(source) : isPicture ? 'picture' : list ? 'not read' : '';
  const onRemove = (): void => void detach(story, attachment);
  return (
    <SourceRow
      key={file}
      kind={SOURCE_NAMES.attachment}
      tone={TONES.attachment}
      {...{ name, detail, onRemove }}
    >
      {source && <Excerpts source={source} />}
      {isPicture && <SentPicture {...{ story, file, name }} />}
      {!source && !isPicture && <p className="muted small">Nothing of {file} is sent.</p>}
    </SourceRow>
  );
}

function otherRows(story: Story, { sources, pictures, glossary, steps }: SourceList): ReactNode[] {
  const named = pictures.filter((file) => !story.attachments?.some((attachment) => attachment.file === file));
  return [
    ...sources
      .filter(({ kind }) => kind !== 'attachment')
      .map((source) => (
        <SourceRow
          key={`${source.kind} ${source.file}`}
          kind={SOURCE_NAMES[source.kind]}
          tone={TONES[source.kind]}
          name={source.name ?? source.file}
          detail={describeExtent(source)}
        >
          <Excerpts source={source} />
        </SourceRow>
      )),
    ...named.map((file) => (
      <SourceRow key={file} kind="Picture" tone={TONES.document} name={file} detail="named in the draft">
        <SentPicture story={story.id} file={file} name={file} />
      </SourceRow>
    )),
    glossary && (
      <SourceRow key="glossary" kind="Glossary" name={glossary.file} detail="the team’s words">
        <SentText label={glossary.file} text={glossary.text} />
      </SourceRow>
    ),
    steps.count > 0 && (
      <SourceRow
        key="steps"
        kind="Steps"
        name="The repository’s wording"
        detail={plural(steps.count, 'step')}
      >
        <SentText label="Those closest to this story" text={steps.text} />
      </SourceRow>
    ),
  ].filter(Boolean);
}

/** Everything that the personas will read besides the story, with the very text that is sent. */
export function SourcesSection({ story, attaching }: { story: Story; attaching: Attaching }): ReactNode {
  // The draft is saved as it is typed, and each save would otherwise search the repository.
  const options = { refetchOnWindowFocus: true, pauseMs: 400 };
  const { data: list, failure } = useCoreQuery('sources.list', { story: story.id }, options);
  const refusal = useRef<HTMLDivElement>(null);
  useEffect(() => {
    refusal.current?.scrollIntoView({ block: 'nearest' });
  }, [attaching.failure]);
  const rows = [
    ...(story.attachments ?? []).map((attachment) => attachmentRow(story.id, attachment, list)),
    ...(list ? otherRows(story, list) : []),
  ];
  const actions = (
    <Button
      icon={Paperclip}
      busy={attaching.busy}
      onClick={() => void pickFiles('', true).then(attaching.attach)}
    >
      Attach files
    </Button>
  );
  return (
    <Section
      title="Sources"
      hint="What a model reads besides this story. Name a document of the repository in the draft, and it is read too."
      actions={actions}
    >
      {attaching.failure && (
        <div ref={refusal}>
          <FailureNotice
            failure={{ ...attaching.failure, message: `${attaching.failure.message} Nothing was attached.` }}
          />
        </div>
      )}
      <FailureNotice failure={failure} />
      <Rows>{rows}</Rows>
      {list && list.notes.length > 0 && (
        <Notice title="Left out">
          <Sentences of={list.notes} />
        </Notice>
      )}
      <p className="source-drop muted small">
        Drop or paste mock-ups, PDF, Word, spreadsheets or transcripts. Up to {FILE_LIMITS.megabytes} MB each,{' '}
        {FILE_LIMITS.pictureMegabytes} MB for a picture. They are saved in the repository.
      </p>
      <CodeAccess story={story} />
    </Section>
  );
}
