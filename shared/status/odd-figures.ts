import { figuresInTable } from '../basis/item-figures';
import { claimAbove } from '../editing/places';
import { scenarioName } from '../gherkin/parse-scenario';
import { decisionsOf } from '../story/decisions';
import { accepted } from '../story/item';
import { STATEMENT_LISTS } from '../story/item-kinds';
import { isUrgent } from '../story/question';
import type { Story } from '../story/story';
import { outcomesOf } from '../tables/read-examples';
import { differingFigures, figuresIn, type Figure } from '../text/figures';

const listed = (figures: Figure[]): string =>
  new Intl.ListFormat('en-GB').format(new Set(figures.map(({ text }) => text)));

/** A scenario under no claim follows none, so it can be left with a figure that the rest of the story has changed. */
export function strayFigures(story: Story): string[] {
  const stated = [
    ...accepted(STATEMENT_LISTS.flatMap((list) => story[list])).flatMap(({ text }) => figuresIn(text)),
    ...decisionsOf(story).flatMap(({ resolution }) => figuresIn(resolution.text)),
    ...accepted(story.tables).flatMap(figuresInTable),
  ];
  const loose =
    stated.length > 0 ? accepted(story.scenarios).filter(({ claim, covers }) => !claim && !covers) : [];
  return loose.flatMap((scenario) => {
    const stray = differingFigures(figuresIn(outcomesOf(scenario, story.language).join('\n')), stated);
    if (stray.length === 0) return [];
    return `“${scenarioName(scenario.gherkin)}” expects ${listed(stray)}, and the story says ${listed(differingFigures(stated, stray))}`;
  });
}

/** Only a model can mark a contradiction, so a plain answer may give another figure than its claim and change nothing. */
export function answersWithOtherFigures(story: Story): string[] {
  return decisionsOf(story).flatMap((question) => {
    if (isUrgent(question) || question.resolution.kind !== 'answered') return [];
    const [above, answered] = [claimAbove(story, question), figuresIn(question.resolution.text)];
    return accepted(story.claims).flatMap(({ id, text, basis = [] }) => {
      const isAbout =
        id === above || basis.some((ground) => ground.on === 'decision' && ground.id === question.id);
      const said = isAbout ? figuresIn(text) : [];
      const others = differingFigures(answered, said);
      if (others.length === 0 || differingFigures(said, answered).length === 0) return [];
      return `“${text}”, but the answer to “${question.text}” says ${listed(others)}`;
    });
  });
}
