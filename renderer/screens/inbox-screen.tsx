import { Inbox, RefreshCw } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { BriefView } from '../../shared/briefs/view';
import { BriefCard } from '../briefs/brief-card';
import { BriefOnTicket } from '../trackers/brief-on-ticket';
import { BriefBadges } from '../briefs/brief-status';
import { UnsentReplies } from '../briefs/unsent-replies';
import { useProfile } from '../client/app-state';
import { attempt, call } from '../client/call';
import { useCoreQuery } from '../client/queries';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Empty } from '../ui/layout';
import { FailureNotice } from '../ui/notice';
import { Tabs } from '../ui/tabs';
import { TimeAgo } from '../ui/time-ago';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';

const GROUPS = {
  owner: {
    label: 'For the owner',
    empty: 'No brief waits for the owner',
    hint: 'When a developer or a coding agent meets a gap, the question arrives here, from any branch.',
  },
  developer: {
    label: 'For developers',
    empty: 'No brief waits for a developer',
    hint: 'Raise a brief from a story’s open question, unspecified column or scenario.',
  },
  answered: {
    label: 'Answered',
    empty: 'No answers yet',
    hint: 'Each answer is kept here with who gave it, when and why.',
  },
  log: {
    label: 'Settled by sources',
    empty: 'No source has settled a question yet',
    hint: 'List your team’s documents under Settings, Sources. What they answer is logged here, where the owner can overrule it.',
  },
};
type Group = keyof typeof GROUPS;

function isIn(group: Group, { waitsFor, answers, status }: BriefView): boolean {
  if (group === 'log') return answers.some(({ citation }) => citation);
  return group === 'answered' ? !waitsFor && status !== 'resolved' : waitsFor === group;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const item = (event.target as HTMLElement).closest('li');
  const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  const button = next?.querySelector('button');
  if (!button) return;
  event.preventDefault();
  button.focus();
  button.click();
}

function FetchButton(): ReactNode {
  const { data } = useCoreQuery('git.status', {});
  const { busy, run } = useAction();
  if (data?.state !== 'ready' || !data.remote) return null;
  const fetch = (): Promise<unknown> => attempt(call('git.fetch', {}).then(({ message }) => toast(message)));
  return (
    <Button icon={RefreshCw} busy={busy} onClick={() => run(fetch)}>
      Check for new briefs
    </Button>
  );
}

export function InboxScreen({ focus }: { focus?: string }): ReactNode {
  const { role } = useProfile();
  const { data, failure } = useCoreQuery('briefs.list', {});
  const [chosen, choose] = useState<{ group?: Group; brief?: string }>({ brief: focus });
  const briefs = data?.briefs ?? [];
  const groups = Object.keys(GROUPS) as Group[];
  const inGroup = (group: Group): BriefView[] => briefs.filter((view) => isIn(group, view));
  const picked = briefs.find(({ brief }) => brief.id === chosen.brief);
  const group =
    chosen.group ??
    (picked && groups.find((each) => isIn(each, picked))) ??
    ([role, 'owner', 'developer'] as const).find((each) => inGroup(each).length > 0) ??
    role;
  // A brief that was just answered keeps its place until the user moves on.
  const listed = briefs.filter((view) => isIn(group, view) || view === picked);
  const current = picked ?? listed[0];
  const tabs = groups.map((id) => {
    const count = id === 'owner' || id === 'developer' ? inGroup(id).length : 0;
    return { id, label: GROUPS[id].label, badge: count > 0 && <Badge tone="purple">{count}</Badge> };
  });
  const hold = (): void => choose({ group, brief: current?.brief.id });

  return (
    <div className="screen">
      <header className="screen-header above-tabs">
        <h1 className="grow">Inbox</h1>
        <FetchButton />
      </header>
      {[...(failure ? [failure] : []), ...(data?.unreadable ?? [])].map((each, at) => (
        <div key={at} className="inbox-trouble">
          <FailureNotice failure={each} />
        </div>
      ))}
      <UnsentReplies present={data?.briefs} className="inbox-trouble" />
      <Tabs label="Inbox" tabs={tabs} current={group} onChange={(id) => choose({ group: id })}>
        {data && !current && (
          <Empty icon={Inbox} title={GROUPS[group].empty}>
            {GROUPS[group].hint}
          </Empty>
        )}
        {current && (
          <div className="inbox">
            <ul className="plain-list inbox-list" aria-label="Briefs" onKeyDown={moveFocus}>
              {listed.map((view) => (
                <li key={view.file}>
                  <button
                    aria-current={view === current || undefined}
                    onClick={() => choose({ group, brief: view.brief.id })}
                  >
                    <strong>{view.brief.question}</strong>
                    <span className="muted small">
                      {view.storyTitle} · <TimeAgo at={view.brief.at} />
                    </span>
                    <span className="row wrap">
                      <BriefBadges view={view} grouped={isIn(group, view)} />
                    </span>
                  </button>
                </li>
              ))}
            </ul>
            <div className="inbox-brief" key={current.file} onFocus={hold}>
              <BriefCard view={current} onAct={hold} Aside={BriefOnTicket} />
            </div>
          </div>
        )}
      </Tabs>
    </div>
  );
}
