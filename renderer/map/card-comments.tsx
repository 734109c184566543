import { MessageCircle, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { commentsOn } from '../../shared/editing/comments';
import { LONGEST_COMMENT } from '../../shared/story/comments';
import type { Story } from '../../shared/story/story';
import { editAndTell, editStory } from '../story/story-actions';
import type { OpenForm } from '../story/use-open-form';
import { WordsForm } from '../story/words-form';
import { IconButton } from '../ui/button';
import { TimeAgo } from '../ui/time-ago';

export function CardComments({ story, id }: { story: Story; id: string }): ReactNode {
  const comments = commentsOn(story, id);
  if (comments.length === 0) return null;
  const remove = (comment: string): void =>
    void editAndTell(story.id, 'Deleted the comment.', { type: 'remove-comment', comment });
  return (
    <ul className="plain-list card-comments small" aria-label="Comments">
      {comments.map(({ id: comment, text, by, at }) => (
        <li key={comment}>
          <MessageCircle />
          <div className="grow">
            <p className="verbatim" dir="auto">
              {text}
            </p>
            <p className="muted">
              {by}, <TimeAgo at={at} />
            </p>
          </div>
          <IconButton small icon={X} label={`Delete the comment by ${by}`} onClick={() => remove(comment)} />
        </li>
      ))}
    </ul>
  );
}

export function CommentForm({ story, item, ...form }: OpenForm & { story: string; item: string }): ReactNode {
  return (
    <WordsForm
      {...form}
      showLabel
      label="Comment"
      placeholder="For your teammates. It is never exported."
      submit="Add the comment"
      longest={LONGEST_COMMENT}
      onSave={(text) => editStory(story, { type: 'comment', item, text })}
    />
  );
}
