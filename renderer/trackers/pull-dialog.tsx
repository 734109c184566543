import { Ticket } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { Input } from '../../shared/api/commands';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import { SERVICES } from '../../shared/trackers/connection';
import { connectionAt, isTicketLinks, wordsOf } from '../../shared/trackers/links';
import { bytesOf } from '../../shared/trackers/read-tickets';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { useCoreQuery } from '../client/queries';
import { PreviewDialog } from '../import/preview-dialog';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, Select, TextField } from '../ui/fields';
import { Empty } from '../ui/layout';
import { openTrackerSettings, TrackerFailure, usePastedLink } from './tracker-failure';

type Request = Input<'trackers.pull'>;

interface Pull {
  request?: Request;
  message?: string;
  files?: File[];
  failure?: FailureData;
}

/** Runs a request for as long as it is the current one. */
function usePull(request: Request | undefined): Pull {
  const [pull, setPull] = useState<Pull>({});
  useEffect(() => {
    if (!request) return;
    const controller = new AbortController();
    const { signal } = controller;
    const show = (state: Pull): void => void (signal.aborted || setPull({ request, ...state }));
    call('trackers.pull', request, { signal, onProgress: show }).then(
      ({ name, base64 }) => show({ files: [new File([bytesOf(base64)], name)] }),
      (error: unknown) => show({ failure: failureOf(error) }),
    );
    return () => controller.abort();
  }, [request]);
  return pull.request === request ? pull : {};
}

/** Given links, it starts at once. What it reads goes through the import's own preview. */
export function PullDialog({ from: pasted, onClose }: { from?: string; onClose: () => void }): ReactNode {
  const { data, failure: unlisted } = useCoreQuery('trackers.list', {});
  const form = useKeptForm(`pull ${pasted ?? ''}`, onClose);
  const [from, setFrom] = form.field('from', pasted?.replace(/\s+/g, ' ') ?? '');
  const [chosen, setChosen] = form.field('tracker', '');
  const [sources, setSources] = form.field('sources', true);
  const [request, setRequest] = useState<Request | undefined>(pasted ? { from: pasted } : undefined);
  const { message, files, failure } = usePull(request);
  useEffect(() => {
    const [link = ''] = isTicketLinks(from) ? wordsOf(from) : [];
    if (data) usePastedLink.setState({ link: connectionAt(link, data.trackers) ? '' : link });
  }, [data, from]);
  if (files)
    return (
      <PreviewDialog
        files={files}
        onBack={() => setRequest(undefined)}
        onImported={form.finish}
        onClose={onClose}
      />
    );
  if (!data && !unlisted) return null;

  const trackers = data?.trackers ?? [];
  const tracker = trackers.find(({ name }) => name === chosen) ?? trackers[0];
  if (!tracker)
    return (
      <Dialog title="Pull from a tracker" onClose={onClose}>
        <TrackerFailure failure={unlisted} />
        <Empty
          icon={Ticket}
          title="No tracker is connected yet"
          actions={
            <Button variant="primary" onClick={openTrackerSettings}>
              Connect a tracker
            </Button>
          }
        >
          Connect Jira, Azure DevOps or GitHub once. Then a ticket’s link is all that you need.
        </Empty>
      </Dialog>
    );

  const { queryLanguage, query } = SERVICES[tracker.service];
  const busy = request !== undefined && !failure;
  return (
    <Dialog
      title="Pull from a tracker"
      description="You see what would be added before anything is."
      onClose={onClose}
      onSubmit={() => setRequest({ tracker: tracker.name, from, sources })}
      footer={
        <>
          <p className="grow muted" role="status">
            {busy && `${message ?? 'Asking the tracker'}…`}
          </p>
          <Button onClick={busy ? () => setRequest(undefined) : form.finish}>
            {busy ? 'Stop' : 'Cancel'}
          </Button>
          <Button type="submit" variant="primary" busy={busy}>
            Preview
          </Button>
        </>
      }
    >
      {trackers.length > 1 && (
        <Select label="Tracker" value={tracker.name} onChange={setChosen}>
          {trackers.map(({ name, address }) => (
            <option key={name} value={name}>
              {address.replace(/^https?:\/\//, '')}
            </option>
          ))}
        </Select>
      )}
      <TextField
        label={`Links, keys or ${queryLanguage}`}
        hint="Leave it empty to read again the tickets that your stories came from."
        placeholder={query}
        spellCheck={false}
        value={from}
        onChange={setFrom}
      />
      <Checkbox
        label="Take comments and attachments as sources"
        hint="They are saved in the repository, and the personas read them."
        checked={sources}
        onChange={setSources}
      />
      <TrackerFailure failure={failure} />
    </Dialog>
  );
}
