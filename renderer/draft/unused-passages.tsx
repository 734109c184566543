import { useState, type ReactNode } from 'react';
import type { Filing } from '../../shared/editing/edits';
import type { StoryView } from '../../shared/status/view';
import { editStory, toastUndo } from '../story/story-actions';
import { Button } from '../ui/button';
import { Section } from '../ui/layout';

export const FILINGS: Record<Filing, { label: string; noun: string }> = {
  claims: { label: 'Claim', noun: 'a claim' },
  outOfScope: { label: 'Out of scope', noun: 'an exclusion' },
  questions: { label: 'Question', noun: 'a question' },
  context: { label: 'Background note', noun: 'background information' },
};

const AT_FIRST = 12;

/** The ways to make a card of an unused passage. */
export function FilingButtons({
  story,
  text,
  label,
}: {
  story: string;
  text: string;
  label: string;
}): ReactNode {
  const file = async (as: Filing): Promise<void> => {
    if (await editStory(story, { type: 'use-passage', text, as })) toastUndo(`Made it ${FILINGS[as].noun}.`);
  };
  return (
    <div className="row wrap" role="group" aria-label={label}>
      {(Object.keys(FILINGS) as Filing[]).map((as) => (
        <Button key={as} small onClick={() => void file(as)}>
          {FILINGS[as].label}
        </Button>
      ))}
    </div>
  );
}

/** What the draft says and no card rests on. Before any review that is all of it, which goes without saying. */
export function UnusedPassages({ view: { story, status, unused } }: { view: StoryView }): ReactNode {
  const [shown, setShown] = useState(AT_FIRST);
  if (unused.length === 0 || status === 'draft') return null;
  return (
    <Section
      title="Unused in the draft"
      hint="No card rests on these, so they are not exported. Say what each one is."
    >
      <ul className="plain-list" data-item="unused" tabIndex={-1}>
        {unused.slice(0, shown).map(({ text, line, under, whole }) => (
          <li key={`${line} ${text}`} className="map-row wrap">
            <div className="grow unused-text">
              <p className="verbatim">{text}</p>
              <p className="muted small">
                Line {line}
                {under && `, under “${under}”`}
                {whole &&
                  `. The round table takes it in as ${whole === 'tables' ? 'a table' : 'a scenario'}.`}
              </p>
            </div>
            <FilingButtons story={story.id} text={text} label={`What is “${text}”?`} />
          </li>
        ))}
      </ul>
      {unused.length > shown && (
        <div className="row">
          <Button small variant="quiet" onClick={() => setShown(shown * 5)}>
            Show more
          </Button>
        </div>
      )}
    </Section>
  );
}
