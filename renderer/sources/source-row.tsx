import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Source } from '../../shared/sources/source';
import { useCoreQuery } from '../client/queries';
import { Badge, type Tone } from '../ui/badge';
import { IconButton } from '../ui/button';
import { Fold } from '../ui/lists';
import { FailureNotice } from '../ui/notice';

interface RowProps {
  kind: string;
  tone?: Tone;
  name: string;
  detail: string;
  onRemove?: () => void;
  /** What is sent of it. */
  children: ReactNode;
}

export function SourceRow({ kind, tone, name, detail, onRemove, children }: RowProps): ReactNode {
  const summary = (
    <>
      <span className="rows-kind">
        <Badge tone={tone}>{kind}</Badge>
      </span>
      <span className="grow source-name">{name}</span>
      <span className="muted small">{detail}</span>
    </>
  );
  return (
    <li className="source">
      <Fold summary={summary}>{children}</Fold>
      {onRemove && <IconButton small icon={X} label={`Remove ${name}`} onClick={onRemove} />}
    </li>
  );
}

export function SentText({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <>
      <p className="muted small source-name">{label}</p>
      <pre className="code-block source-text" tabIndex={0}>
        {text}
      </pre>
    </>
  );
}

export function Excerpts({ source: { file, excerpts } }: { source: Source }): ReactNode {
  return excerpts.map(({ line, heading, text }, at) => (
    <SentText key={at} label={`${file}:${line}${heading ? ` · ${heading}` : ''}`} text={text} />
  ));
}

export function SentPicture({ story, file, name }: { story: string; file: string; name: string }): ReactNode {
  const { data, failure } = useCoreQuery('sources.picture', { story, file });
  return (
    <>
      <FailureNotice failure={failure} />
      {data && (
        <img className="source-picture" alt={name} src={`data:${data.mediaType};base64,${data.base64}`} />
      )}
    </>
  );
}
