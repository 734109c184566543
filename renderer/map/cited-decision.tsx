import { MessageSquare, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Question } from '../../shared/story/question';
import type { Story } from '../../shared/story/story';
import type { SupportingWords } from '../../shared/story/supporting-words';
import { editAndTell } from '../story/story-actions';
import { useOpenForm } from '../story/use-open-form';
import { WordsForm } from '../story/words-form';
import { Button } from '../ui/button';
import { Menu } from '../ui/menu';
import { AnswerAbout, useAsking } from './ask-about';
import { CardComments } from './card-comments';
import { Quotation } from './quotation';

export function citationOf({ resolution }: Question): SupportingWords | undefined {
  return resolution?.source?.kind === 'cited' ? resolution.source : undefined;
}

/** What a source settles is not asked. The owner reads its words, and can answer otherwise. */
export function CitedDecision({ story, item }: { story: Story; item: Question }): ReactNode {
  const [writing, show, form] = useOpenForm(`${story.id} ${item.id}`, ['overrule']);
  const asking = useAsking(story, item.id);
  const words = citationOf(item);
  const answer = item.resolution?.text;
  const others = item.options.filter(({ text }) => text !== answer);
  const overrule = (text: string): Promise<boolean> =>
    editAndTell(story.id, 'Overruled.', { type: 'resolve', item: item.id, kind: 'answered', text });
  const reopen = (): void => void editAndTell(story.id, 'Reopened.', { type: 'reopen', item: item.id });
  return (
    <li className="map-row" data-item={item.id} tabIndex={-1}>
      <div className="grow stack tight">
        <p className="verbatim">{item.text}</p>
        {answer !== words?.quote && <p className="card-text verbatim">{answer}</p>}
        {words && <Quotation words={words} />}
        <AnswerAbout story={story} id={item.id} />
        <CardComments story={story} id={item.id} />
        {writing && (
          <WordsForm showLabel label="Your answer instead" submit="Overrule it" onSave={overrule} {...form} />
        )}
      </div>
      <span className="card-actions row">
        {others.length > 0 ? (
          <Menu
            trigger={<Button small>Overrule</Button>}
            items={[
              ...others.map(({ text }) => ({ label: text, onSelect: () => void overrule(text) })),
              { label: 'In my words…', icon: MessageSquare, onSelect: () => show('overrule') },
            ]}
          />
        ) : (
          <Button small onClick={() => show('overrule')}>
            Overrule
          </Button>
        )}
        <Menu items={[...asking, { label: 'Reopen', icon: RotateCcw, onSelect: reopen }]} />
      </span>
    </li>
  );
}
