import { emptyReview, type Review } from '../personas/review';
import type { Persona } from '../story/item';
import type { Story } from '../story/story';

export function builtInReview(_story: Story, _persona: Persona, _reply?: string): Review {
  return emptyReview();
}
