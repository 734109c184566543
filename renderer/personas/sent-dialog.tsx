import { useState, type ReactNode } from 'react';
import { STORY_PART, type SentRequest } from '../../shared/story/models';
import { SEATS, seatSchema, type Seat } from '../../shared/story/personas';
import { useCoreQuery } from '../client/queries';
import { CopyButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Select } from '../ui/fields';
import { Fold } from '../ui/lists';
import { FailureNotice, Notice } from '../ui/notice';

function Request({ request: { url, body, parts } }: { request: SentRequest }): ReactNode {
  const json = JSON.stringify(body, null, 2);
  return (
    <div className="stack tight sent-request">
      <div className="row">
        <p className="grow verbatim">
          To <span className="mono">{url}</span>
        </p>
        <CopyButton small text={json} />
      </div>
      {[...parts, { title: 'The whole request, as JSON', text: json }].map(({ title, text }, at) => (
        <details key={at} open={title === STORY_PART}>
          <summary>{title}</summary>
          <pre className="code-block">{text}</pre>
        </details>
      ))}
    </div>
  );
}

const ALL_OF_IT = 'This, and your key if there is one, is all that goes to the model.';

export function SentDialog({
  requests,
  onClose,
}: {
  requests: SentRequest[];
  onClose: () => void;
}): ReactNode {
  return (
    <Dialog wide title="What was sent" description={ALL_OF_IT} onClose={onClose}>
      {requests.map((request, at) =>
        requests.length > 1 ? (
          <Fold
            key={at}
            open={at === requests.length - 1}
            summary={<h3>{`Request ${at + 1} of ${requests.length}`}</h3>}
          >
            <Request request={request} />
          </Fold>
        ) : (
          <Request key={at} request={request} />
        ),
      )}
    </Dialog>
  );
}

export function PreviewDialog({ story, onClose }: { story: string; onClose: () => void }): ReactNode {
  const [seat, setSeat] = useState(seatSchema.options[0] as Seat);
  const { data, failure } = useCoreQuery('personas.preview', { story, seat });
  return (
    <Dialog wide title="What would be sent" description={ALL_OF_IT} onClose={onClose}>
      <Select label="When asking" value={seat} onChange={(value) => setSeat(value as Seat)}>
        {seatSchema.options.map((option) => (
          <option key={option} value={option}>
            {SEATS[option].name}
          </option>
        ))}
      </Select>
      <FailureNotice failure={failure} />
      {data === null && (
        <Notice>Nothing. No model is set up for this, so the story stays on this computer.</Notice>
      )}
      {data && <Request request={data} />}
    </Dialog>
  );
}
