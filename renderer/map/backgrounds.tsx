import { Check, Pencil, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { backgroundOf } from '../../shared/story/backgrounds';
import { editStory, toastUndo } from '../story/story-actions';
import { Badge } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { GherkinText } from '../ui/gherkin-text';
import { Menu } from '../ui/menu';
import { Card } from './card';

interface Props {
  view: StoryView;
  /** Without one, they are the feature's. */
  claim?: string;
  onEdit: (claim?: string) => void;
}

/** The Background of the feature or of one claim, and those that are proposed in its place. */
export function Backgrounds({ view, claim, onEdit }: Props): ReactNode {
  const { id: story, language, backgrounds } = view.story;
  const background = backgroundOf(view.story, claim);
  const offer = view.repeated.find((steps) => steps.claim === claim);
  const scope = claim ? 'of this claim' : 'of the story';
  const set = async (text: string | null, done: string): Promise<void> => {
    if (await editStory(story, { type: 'background', claim, text })) toastUndo(done);
  };
  return (
    <>
      {background && (
        <article className="card tone-neutral" aria-label={`Background ${scope}`} tabIndex={-1}>
          <GherkinText text={background} language={language} />
          <div className="card-footer">
            <span className="muted small">Runs before each scenario {scope}</span>
            <span className="card-actions row">
              <IconButton
                small
                icon={Pencil}
                label="Edit"
                aria-keyshortcuts="E"
                onClick={() => onEdit(claim)}
              />
              <Menu
                items={[
                  {
                    label: 'Remove',
                    icon: X,
                    danger: true,
                    onSelect: () => void set(null, 'Removed. Its steps no longer run.'),
                  },
                ]}
              />
            </span>
          </div>
        </article>
      )}
      {offer && (
        <article
          className="card tone-neutral proposed"
          aria-label={`Offered Background ${scope}`}
          tabIndex={-1}
        >
          <GherkinText text={offer.background} language={language} />
          <p className="muted small">Every scenario {scope} opens this way. A Background says it once.</p>
          <div className="card-footer">
            <Badge>Offer</Badge>
            <span className="card-actions row">
              <Button
                small
                icon={Check}
                aria-keyshortcuts="A"
                onClick={() => void set(offer.background, 'The steps are now a Background.')}
              >
                Make it a Background
              </Button>
              <Button
                small
                variant="quiet"
                icon={X}
                aria-keyshortcuts="R"
                onClick={() => void editStory(story, { type: 'dismiss', finding: offer.key })}
              >
                No, thanks
              </Button>
            </span>
          </div>
        </article>
      )}
      {backgrounds
        .filter((item) => item.state === 'proposed' && item.claim === claim)
        .map((item) => (
          <Card key={item.id} view={view} item={item} label={`Proposed Background ${scope}`} tone="neutral">
            {background && <p className="card-kicker">Would replace the Background above</p>}
            <GherkinText text={item.background} language={language} />
          </Card>
        ))}
    </>
  );
}
