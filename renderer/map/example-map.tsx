import { LayoutGrid, Plus } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { notRejected } from '../../shared/story/item';
import { ITEM_KINDS, NOTE_LISTS } from '../../shared/story/item-kinds';
import type { Scenario } from '../../shared/story/story';
import { DismissedFindings } from '../checks/dismissed-findings';
import { useNavigation } from '../client/navigation';
import { UnusedPassages } from '../draft/unused-passages';
import { BackgroundDialog } from '../editor/background-dialog';
import { ScenarioDialog } from '../editor/scenario-dialog';
import { StaleItems } from '../story/stale-card';
import { Button } from '../ui/button';
import { Empty, Section } from '../ui/layout';
import { AddDialog } from './add-dialog';
import { Arranging } from './arranging';
import { Backgrounds } from './backgrounds';
import { ClaimColumns } from './claim-columns';
import { WithFindingsAcross } from './findings-across';
import { MapTable } from './map-table';
import { MapToolbar, type Addable } from './map-toolbar';
import { Questions, SettledQuestions } from './questions';
import { RejectedItems } from './rejected-items';
import { SplitCard } from './split-card';
import { StatementCard, withAmendments } from './statement-card';
import { StoryCard } from './story-card';
import { showCard, useMapKeys } from './use-map-keys';
import { WithoutExample } from './without-example';
import './map.css';

function Group(props: { title: string; hint?: string; className: string; children: ReactNode[] }): ReactNode {
  const { title, hint, className, children } = props;
  return (
    children.length > 0 && (
      <Section title={title} hint={hint}>
        <div className={className}>{children}</div>
      </Section>
    )
  );
}

export function ExampleMap({ view, focus }: { view: StoryView; focus?: string }): ReactNode {
  const { story } = view;
  const map = useRef<HTMLDivElement>(null);
  const [adding, setAdding] = useState<{ list: Addable; claim?: string; decision?: string }>();
  const [editing, setEditing] = useState<Scenario>();
  useMapKeys(map);
  // Each visit is a new route, so following the same link twice works twice.
  const { route } = useNavigation();
  useEffect(() => {
    if (focus) showCard(map.current?.querySelector<HTMLElement>(`[data-item="${CSS.escape(focus)}"]`));
  }, [focus, route]);

  const close = (): void => setAdding(undefined);
  const addScenario = (claim?: string): void => setAdding({ list: 'scenarios', claim });
  const editBackground = (claim?: string): void => setAdding({ list: 'backgrounds', claim });
  const editScenario = (id: string): void =>
    setEditing(story.scenarios.find((scenario) => scenario.id === id));
  return (
    <WithFindingsAcross story={story.id}>
      <Arranging story={story}>
        <div className="page wide map" ref={map}>
          <div className="stack">
            <MapToolbar view={view} onAdd={(list) => setAdding({ list })} />
            <StoryCard view={view} />
            {notRejected(story.splits).map((item) => (
              <SplitCard key={item.id} view={view} item={item} />
            ))}
          </div>
          <StaleItems view={view} stale={view.stale} onEdit={editScenario} />
          <Questions view={view} focus={focus} />
          <Group title={ITEM_KINDS.tables.heading} className="stack">
            {notRejected(story.tables).map((item) => (
              <MapTable key={item.id} view={view} item={item} />
            ))}
          </Group>
          <WithoutExample view={view} onWrite={(decision) => setAdding({ list: 'scenarios', decision })} />
          <UnusedPassages view={view} />
          {notRejected([...story.claims, ...story.scenarios]).length > 0 || story.frame?.background ? (
            <Section title="Claims and their scenarios">
              <Backgrounds view={view} onEdit={editBackground} />
              <ClaimColumns
                view={view}
                onAddScenario={addScenario}
                onEditScenario={setEditing}
                onEditBackground={editBackground}
              />
            </Section>
          ) : (
            <Empty
              icon={LayoutGrid}
              title="No claims or scenarios yet"
              actions={
                <Button icon={Plus} onClick={() => addScenario()}>
                  Write a scenario
                </Button>
              }
            >
              Run the round table to draw them from your draft, or write one yourself.
            </Empty>
          )}
          {[...NOTE_LISTS, 'context' as const].map((list) => (
            <Group
              key={list}
              title={ITEM_KINDS[list].heading}
              hint={ITEM_KINDS[list].meaning}
              className="map-grid"
            >
              {withAmendments(notRejected(story[list]))
                .flatMap(({ item, amendments }) => [item, ...amendments])
                .map((item) => (
                  <StatementCard
                    key={item.id}
                    view={view}
                    item={item}
                    noun={ITEM_KINDS[list].noun}
                    tone="neutral"
                  />
                ))}
            </Group>
          ))}
          <SettledQuestions story={story} />
          <RejectedItems story={story} />
          <DismissedFindings view={view} />
        </div>
      </Arranging>
      {editing && (
        <ScenarioDialog
          view={view}
          scenario={story.scenarios.find(({ id }) => id === editing.id) ?? editing}
          onClose={() => setEditing(undefined)}
        />
      )}
      {adding?.list === 'scenarios' ? (
        <ScenarioDialog view={view} claim={adding.claim} decision={adding.decision} onClose={close} />
      ) : adding?.list === 'backgrounds' ? (
        <BackgroundDialog story={story} claim={adding.claim} onClose={close} />
      ) : (
        adding && <AddDialog story={story.id} list={adding.list} onClose={close} />
      )}
    </WithFindingsAcross>
  );
}
