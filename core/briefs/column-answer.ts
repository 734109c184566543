import type { Answer } from '../../shared/briefs/answer';
import type { Origin } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';

export function fillColumn(
  _story: Story,
  _column: string,
  _answer: Answer,
  _origin: Origin,
  _id: (part: string) => string,
): { filled: boolean; effects: string[] } {
  return { filled: false, effects: ['The answer is kept as a decision.'] };
}
