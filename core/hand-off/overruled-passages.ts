import type { FoundPassage } from '../../shared/briefs/hand-off';
import type { Excerpt } from '../../shared/briefs/triage';
import { titleOf } from '../../shared/story/clause';
import { decisionsOf, type Decision } from '../../shared/story/decisions';
import { sideOf } from '../../shared/story/sides';
import { plainly } from '../../shared/text/plain-text';
import { decisionsIn, mayHoldDecisions } from '../sources/decisions';
import { readStories, storyIds } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';

/** The source's words that a decision went against, or may have. */
function wordsAgainst(decision: Decision): { file: string; quote: string }[] {
  const { contradicts = [], resolution } = decision;
  if (resolution.source || sideOf(decision) === 'given-up') return [];
  return contradicts.filter(({ quote }) => plainly(quote) !== plainly(resolution.text));
}

/** Marks each passage that a person has overruled in some story, and puts that decision ahead of all passages. */
export function withOverrulings(workspace: Workspace, passages: Excerpt[]): FoundPassage[] {
  const ids = passages.length > 0 ? storyIds(workspace).filter((id) => mayHoldDecisions(workspace, id)) : [];
  const found: FoundPassage[] = passages.map((passage) => ({ ...passage }));
  const leading: Excerpt[] = [];
  for (const story of readStories(workspace, ids).stories) {
    for (const decision of decisionsOf(story)) {
      for (const { file, quote } of wordsAgainst(decision)) {
        const hit = found.find((one) => one.file === file && plainly(one.text).includes(plainly(quote)));
        const [own] = hit ? decisionsIn(workspace, { ...story, questions: [decision] }) : [];
        if (!hit || !own) continue;
        const certain = sideOf(decision) !== 'unknown';
        (hit.overruled ??= []).push({ story: story.id, title: titleOf(story), quote, certain });
        leading.push({ ...own, rank: hit.rank });
      }
    }
  }
  const placeOf = ({ file, line }: Excerpt): string => `${file}:${line}`;
  // A decision that the search found by itself keeps its own rank.
  return [...new Map([...leading, ...found].map((one) => [placeOf(one), one])).values()];
}
