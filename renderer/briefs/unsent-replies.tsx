import type { ReactNode } from 'react';
import type { BriefView } from '../../shared/briefs/view';
import { Button, CopyButton } from '../ui/button';
import { Notice } from '../ui/notice';
import { useGoneBriefs, useReply } from './reply-store';

function UnsentReply({ view }: { view: BriefView }): ReactNode {
  const { brief, branch, inCheckout } = view;
  const [{ choice, text, why }, change] = useReply(view);
  const answer = brief.options.find(({ number }) => number === choice)?.text ?? text;
  const words = [brief.question, answer && `Answer: ${answer}`, why && `Why: ${why}`]
    .filter(Boolean)
    .join('\n');
  const cause = inCheckout
    ? 'The brief is no longer in your files.'
    : `The brief is gone: ${branch} was deleted, or no longer has it.`;
  const actions = (
    <>
      <CopyButton small text={words} />
      <Button small onClick={() => change(null)}>
        Discard
      </Button>
    </>
  );
  return (
    <Notice tone="red" title="Your answer was not recorded" actions={actions}>
      <div className="stack tight">
        <p>
          {cause} If it still matters, copy your answer and send it to {brief.by}.
        </p>
        <p className="verbatim">{words}</p>
      </div>
    </Notice>
  );
}

/** Keeps an answer in sight whose brief has gone, and its card with it. */
export function UnsentReplies(props: {
  present?: BriefView[];
  story?: string;
  className?: string;
}): ReactNode {
  return useGoneBriefs(props.present, props.story).map((view) => (
    <div key={view.brief.id} className={props.className}>
      <UnsentReply view={view} />
    </div>
  ));
}
