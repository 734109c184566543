import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { clauseSentence } from '../../shared/story/clause';
import type { Split } from '../../shared/story/story';
import { goToStory } from '../client/navigation';
import { GherkinText } from '../ui/gherkin-text';
import { Card } from './card';

export function SplitCard({ view, item }: { view: StoryView; item: Split }): ReactNode {
  const title = `${item.state === 'proposed' ? 'Split' : 'Was split'} into ${item.parts.length} stories`;
  return (
    <Card view={view} item={item} label={title} tone="yellow">
      <p className="card-text">{title}</p>
      <ol className="split-parts">
        {item.parts.map(({ story, ...part }, at) => (
          <li key={at}>
            {story ? (
              <button type="button" className="link" onClick={() => goToStory(story)}>
                {part.title}
              </button>
            ) : (
              <div className="stack tight">
                <strong>{part.title}</strong>
                <p className="muted">{clauseSentence(part, view.story.language)}</p>
                {part.gherkin && <GherkinText text={part.gherkin} language={view.story.language} />}
              </div>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
