import { ArrowRight, FilePlus2, Link2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import type { Unshown } from '../../shared/status/open-points';
import type { StoryView } from '../../shared/status/view';
import { accepted } from '../../shared/story/item';
import { goToStory } from '../client/navigation';
import { editStory, toastUndo } from '../story/story-actions';
import { writeScenarios } from '../tables/table-actions';
import { Button, IconButton } from '../ui/button';
import { Section } from '../ui/layout';
import { Menu } from '../ui/menu';

const MOST_LISTED = 12;

interface Props {
  view: StoryView;
  /** Opens the editor for a scenario that shows this decision. */
  onWrite: (decision: string) => void;
}

function Row({ view: { story }, point, onWrite }: Props & { point: Unshown }): ReactNode {
  const { item, table, text, proposal, key } = point;
  const dismiss = async (): Promise<void> => {
    if (await editStory(story.id, { type: 'dismiss', finding: key })) toastUndo('It needs no example.');
  };
  const showing = accepted(story.scenarios).map(({ id, gherkin }) => ({
    label: scenarioName(gherkin),
    onSelect: () => void editStory(story.id, { type: 'scenario', item: id, decision: item }),
  }));
  return (
    <li className="map-row wrap">
      <p className="grow verbatim unused-text">{text}</p>
      <div className="row wrap">
        {proposal ? (
          <Button small icon={ArrowRight} onClick={() => goToStory(story.id, 'map', proposal)}>
            See the proposal
          </Button>
        ) : (
          <Button
            small
            icon={FilePlus2}
            onClick={() => (table ? void writeScenarios(story.id, table, [item]) : onWrite(item))}
          >
            Write its example
          </Button>
        )}
        {!table && showing.length > 0 && (
          <Menu
            trigger={
              <Button small variant="quiet" icon={Link2}>
                Shown by
              </Button>
            }
            items={showing}
          />
        )}
        <IconButton small icon={X} label="It needs no example" onClick={() => void dismiss()} />
      </div>
    </li>
  );
}

/** The decisions and columns that no accepted scenario shows. */
export function WithoutExample({ view, onWrite }: Props): ReactNode {
  const { story, withoutExample } = view;
  if (withoutExample.length === 0) return null;
  const unwritten = withoutExample.filter(({ table, proposal }) => table && !proposal);
  return (
    <Section
      title="Decided, with no example yet"
      hint="These are exported as words alone, which no test holds the product to. The round table can propose examples."
      actions={
        unwritten.length > 1 && (
          <Button small icon={FilePlus2} onClick={() => void writeScenarios(story.id)}>
            Write the columns’ examples
          </Button>
        )
      }
    >
      <ul className="plain-list" data-item="withoutExample" tabIndex={-1}>
        {withoutExample.slice(0, MOST_LISTED).map((point) => (
          <Row key={`${point.table} ${point.item}`} view={view} point={point} onWrite={onWrite} />
        ))}
        {withoutExample.length > MOST_LISTED && (
          <li className="map-row muted">And {withoutExample.length - MOST_LISTED} more.</li>
        )}
      </ul>
    </Section>
  );
}
