import { CircleAlert, CircleCheck, CircleDashed, LoaderCircle } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { refineMany } from '../../shared/api/refine-many';
import type { FailureData } from '../../shared/contract/failure';
import { describeAdded } from '../../shared/personas/describe-turn';
import { BUILT_IN } from '../../shared/story/item';
import { describeTokens, sumTokens, type Tokens } from '../../shared/story/models';
import { SEATS } from '../../shared/story/personas';
import { plural } from '../../shared/text/plural';
import { useBacklog } from '../backlog/use-backlog';
import { call } from '../client/call';
import { useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { messageOf } from '../ui/failure-words';
import { Checkbox } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { WhoReviews } from './round-table';
import './personas.css';

interface Row {
  state: 'waiting' | 'running' | 'done' | 'failed';
  detail: string;
}

const WAITING: Row = { state: 'waiting', detail: 'Waiting' };
const ICONS = { waiting: CircleDashed, running: LoaderCircle, done: CircleCheck, failed: CircleAlert };
// A long batch shows its failures and the stretch that it has reached.
const SHOWN_ROWS = 6;

export function RefineManyDialog({
  stories,
  onClose,
}: {
  stories: string[];
  onClose: () => void;
}): ReactNode {
  const { data: status, failure: unready } = useCoreQuery('personas.status', {});
  const backlog = useBacklog().stories;
  const [titles] = useState(() => new Map(backlog.map(({ id, title }) => [id, title])));
  const [rows, setRows] = useState<Record<string, Row>>({});
  const [run, setRun] = useState<{ running?: boolean; failure?: FailureData }>();
  const [offline, setOffline] = useState(false);
  const [tokens, setTokens] = useState<Tokens>();
  const controller = useRef<AbortController>(undefined);
  useEffect(() => () => controller.current?.abort(), []);

  const left = stories.filter((id) => rows[id]?.state !== 'done');
  const done = stories.length - left.length;
  const start = async (): Promise<void> => {
    const show = (story: string, row: Row): void => setRows((before) => ({ ...before, [story]: row }));
    controller.current = new AbortController();
    setRun({ running: true });
    const failure = await refineMany(
      call,
      left,
      { offline },
      {
        signal: controller.current.signal,
        onProgress(story, progress) {
          if (progress.type === 'started')
            show(story, { state: 'running', detail: `${SEATS[progress.seat].name}…` });
          if (progress.type === 'notice') show(story, { state: 'running', detail: progress.message });
          if (progress.type === 'finished') setTokens((before) => sumTokens([before, progress.turn?.tokens]));
        },
        onOutcome(outcome) {
          const row: Row =
            'round' in outcome
              ? {
                  state: 'done',
                  detail: describeAdded(outcome.round.story, outcome.round.turns) || 'Nothing new',
                }
              : { state: 'failed', detail: messageOf(outcome.failure) };
          show(outcome.story, row);
        },
      },
    );
    setRows((before) =>
      Object.fromEntries(Object.entries(before).filter(([, { state }]) => state !== 'running')),
    );
    setRun({ failure: failure?.code === 'cancelled' ? undefined : failure });
  };

  const reached = stories.findIndex((id) => !rows[id] || rows[id].state === 'running');
  const from = Math.max(0, Math.min(reached < 0 ? Infinity : reached - 3, stories.length - SHOWN_ROWS));
  const shown = stories.filter(
    (id, at) => rows[id]?.state === 'failed' || (at >= from && at < from + SHOWN_ROWS),
  );
  const act = (): void =>
    run?.running ? controller.current?.abort() : left.length > 0 ? void start() : onClose();
  const label = run?.running ? 'Cancel' : left.length === 0 ? 'Done' : run ? 'Resume' : 'Start';
  return (
    <Dialog
      title={`Refine ${plural(stories.length, 'story', 'stories')}`}
      description="Each story is saved as it finishes, so you can stop at any time and resume later."
      onClose={onClose}
      footer={
        <Button autoFocus variant={run?.running ? undefined : 'primary'} onClick={act}>
          {label}
        </Button>
      }
    >
      <ul className="plain-list batch">
        {shown.map((id) => {
          const { state, detail } = rows[id] ?? WAITING;
          const Icon = ICONS[state];
          return (
            <li key={id} className={state}>
              <Icon className={state === 'running' ? 'spin' : undefined} />
              <div className="grow">
                <p className="truncate">{titles.get(id) ?? id}</p>
                <p className="muted small">{detail}</p>
              </div>
            </li>
          );
        })}
      </ul>
      <div className="round-progress">
        <progress aria-label="Stories refined" max={stories.length} value={done} />
        <p className="row wrap muted small">
          <span className="grow" role="status">
            {done} of {stories.length} refined
          </span>
          {tokens?.input ? describeTokens(tokens) : status && !offline && <WhoReviews status={status} />}
        </p>
      </div>
      {!run && status && Object.values(status.reviewers).some((reviewer) => reviewer !== BUILT_IN) && (
        <Checkbox
          label="Use the built-in rules instead"
          hint="Free and quick, and nothing leaves this computer."
          checked={offline}
          onChange={setOffline}
        />
      )}
      <FailureNotice failure={run?.failure ?? unready} />
    </Dialog>
  );
}
