import { ChevronDown, ChevronRight, MessageCircleQuestion, Plus } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Subject } from '../../shared/briefs/brief';
import type { BriefView } from '../../shared/briefs/view';
import type { StoryView } from '../../shared/status/view';
import { isColumnId } from '../../shared/tables/column';
import { useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { Empty, Section } from '../ui/layout';
import { FailureNotice } from '../ui/notice';
import { BriefCard, type BriefAside } from './brief-card';
import { BriefBadges } from './brief-status';
import { RaiseBriefDialog } from './raise-brief-dialog';
import { UnsentReplies } from './unsent-replies';

/** A settled brief is one line until it is asked for. One that is answered here stays open. */
function Entry({
  view,
  language,
  focused,
  Aside,
}: {
  view: BriefView;
  language: string;
  focused: boolean;
  Aside?: BriefAside;
}): ReactNode {
  const [opened, setOpened] = useState(focused || view.waitsFor !== null);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!focused) return;
    setOpened(true);
    element.current?.scrollIntoView({ block: 'nearest' });
  }, [focused]);
  const isOpen = opened || view.waitsFor !== null;
  return (
    <div ref={element} className="panel brief-entry stack">
      {!view.waitsFor && (
        <button className="row" aria-expanded={isOpen} onClick={() => setOpened(!isOpen)}>
          {isOpen ? <ChevronDown /> : <ChevronRight />}
          <span className={isOpen ? 'grow muted' : 'grow'}>{isOpen ? 'Fold away' : view.brief.question}</span>
          {!isOpen && <BriefBadges view={view} />}
        </button>
      )}
      {isOpen && <BriefCard view={view} language={language} onAct={() => setOpened(true)} Aside={Aside} />}
    </div>
  );
}

export function BriefsTab({
  view,
  focus,
  Aside,
}: {
  view: StoryView;
  focus?: string;
  Aside?: BriefAside;
}): ReactNode {
  const { data, failure } = useCoreQuery('briefs.list', { story: view.story.id });
  const [raising, setRaising] = useState<{ about?: Subject }>();
  const askable = view.blockers.flatMap(({ kind, item, message }) =>
    item && (kind === 'question' || (kind === 'unspecified' && isColumnId(item)))
      ? { about: { kind: kind === 'question' ? kind : 'column', id: item } satisfies Subject, message }
      : [],
  );
  const raise = (
    <Button icon={Plus} onClick={() => setRaising({})}>
      New brief
    </Button>
  );
  return (
    <div className="page">
      <FailureNotice failure={failure} />
      {data?.unreadable.map((each, at) => (
        <FailureNotice key={at} failure={each} />
      ))}
      <UnsentReplies present={data?.briefs} story={view.story.id} />
      {data?.briefs.length === 0 && (
        <Empty icon={MessageCircleQuestion} title="No briefs yet" actions={raise}>
          A brief puts one question to a developer or to the owner, with all they need to answer in two
          minutes. The answer comes back into this story.
        </Empty>
      )}
      {data && data.briefs.length > 0 && (
        <Section title="Briefs" actions={raise}>
          {data.briefs.map((each) => (
            <Entry
              key={each.file}
              view={each}
              language={view.story.language}
              focused={each.brief.id === focus}
              Aside={Aside}
            />
          ))}
        </Section>
      )}
      {askable.length > 0 && (
        <Section title="Still open" hint="Cannot settle one now? Ask somebody who can.">
          <ul className="plain-list panel brief-list">
            {askable.map(({ about, message }) => (
              <li key={about.id} className="row">
                <span className="grow">{message}</span>
                <Button small aria-label={`Ask by brief: ${message}`} onClick={() => setRaising({ about })}>
                  Ask by brief
                </Button>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {raising && (
        <RaiseBriefDialog view={view} about={raising.about} onClose={() => setRaising(undefined)} />
      )}
    </div>
  );
}
