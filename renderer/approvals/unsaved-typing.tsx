import type { ReactNode } from 'react';
import { plural } from '../../shared/text/plural';
import { discardKept, useAllKept } from '../client/kept';
import { useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { firstFew, Sentences } from '../ui/lists';
import { Notice } from '../ui/notice';

/** The forms whose words would be approved, had they been saved. */
const FORMS = ['card', 'clause', 'add', 'capture', 'scenario', 'background'];

type Typed = string | { text?: string; gherkin?: string };

/** Whoever typed something may well take it for saved, and the approval would lock the words from before. */
export function UnsavedTyping({ story }: { story: string }): ReactNode {
  const { data: view } = useCoreQuery('story.get', { story });
  // A comment is never approved, and a half-typed answer is void once its question is settled in another way.
  const isMoot = (key: string): boolean =>
    key.endsWith(' comment') ||
    Boolean(
      view?.story.questions.some(
        ({ id, resolution }) => resolution && key === `card ${story} ${id} answered`,
      ),
    );
  const unsaved = useAllKept<Typed>(...FORMS.map((form) => `${form} ${story}`)).flatMap(([key, typed]) => {
    const text = typeof typed === 'string' ? typed : (typed.text ?? typed.gherkin);
    return text?.trim() && !isMoot(key) ? { key, text } : [];
  });
  if (unsaved.length === 0) return null;
  return (
    <Notice
      tone="orange"
      title={`${plural(unsaved.length, 'edit that you typed is', 'edits that you typed are')} not saved, and left out`}
      actions={
        <Button small onClick={() => unsaved.forEach(({ key }) => discardKept(key))}>
          Discard
        </Button>
      }
    >
      <Sentences of={firstFew(unsaved.map(({ text }) => text))} />
    </Notice>
  );
}
