import { RefreshCw, Settings, ShieldCheck, ShieldOff, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Verdict } from '../../shared/lock/problem';
import { plural } from '../../shared/text/plural';
import { AdoptSection } from '../approvals/adopt-section';
import { Approvers } from '../approvals/approvers';
import { Remedy } from '../approvals/remedy';
import { go } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { refresh } from '../client/query-client';
import { ProblemList } from '../gate/problem-list';
import { SpacingNotice } from '../gate/spacing-notice';
import { HooksSection } from '../hooks/hooks-section';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Screen, Section } from '../ui/layout';
import { Sentences } from '../ui/lists';
import { FailureNotice, Notice } from '../ui/notice';

function VerdictBanner({
  verdict: { ok, scenarios, stories, signed, problems },
}: {
  verdict: Verdict;
}): ReactNode {
  if (!ok) {
    return (
      <Banner tone="red" icon={TriangleAlert} title={`${plural(problems.length, 'problem')} with the locks`}>
        The team’s checks fail until {problems.length === 1 ? 'it is' : 'they are'} settled.
      </Banner>
    );
  }
  if (scenarios === 0) {
    const toStories = <Button onClick={() => go({ screen: 'backlog' })}>Go to stories</Button>;
    return (
      <Banner tone="neutral" icon={ShieldOff} title="Nothing is locked yet" actions={toStories}>
        Approve a story and export it. From then on, nobody can change its scenarios unnoticed.
      </Banner>
    );
  }
  return (
    <Banner tone="green" icon={ShieldCheck} title="Every locked scenario is as approved">
      {plural(scenarios, 'scenario')} in {plural(stories, 'story', 'stories')},{' '}
      {signed ? 'signed' : 'unsigned'}. This shows that the text is the approved text, not that the product
      does what it says.
    </Banner>
  );
}

export function GateScreen(): ReactNode {
  const { data: verdict, failure } = useCoreQuery('lock.verify', {});
  // What a notice asks a command for, the app offers in its own place.
  const notices = verdict?.notices.filter((notice) => !notice.includes('“amigos ')) ?? [];
  const actions = (
    <>
      <Button small variant="quiet" icon={RefreshCw} onClick={() => void refresh()}>
        Check again
      </Button>
      <Button
        small
        variant="quiet"
        icon={Settings}
        onClick={() => go({ screen: 'settings', section: 'locks' })}
      >
        Lock settings
      </Button>
    </>
  );
  return (
    <Screen title="Locks" actions={actions}>
      <div className="page">
        <FailureNotice failure={failure} />
        {verdict && <VerdictBanner verdict={verdict} />}
        {!verdict && !failure && <p className="muted">Checking the locks…</p>}
        <SpacingNotice failing={verdict?.ok === false} />
        {verdict && !verdict.ok && (
          <Section title="Problems">
            <ProblemList problems={verdict.problems} remedy={(problem) => <Remedy problem={problem} />} />
          </Section>
        )}
        {notices.length > 0 && (
          <Notice>
            <Sentences of={notices} />
          </Notice>
        )}
        {failure?.code !== 'no-workspace' && (
          <>
            <AdoptSection />
            <Approvers />
            <HooksSection />
          </>
        )}
      </div>
    </Screen>
  );
}
