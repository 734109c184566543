import type { ReactNode } from 'react';
import { describeAnswer } from '../../shared/briefs/answer';
import { TRIAGE_NAMES, type Triage } from '../../shared/briefs/triage';
import { describePlace } from '../../shared/contract/failure';
import type { Tone } from '../ui/badge';
import { Notice } from '../ui/notice';

const SHOWN = 3;
const TONES: Record<Triage['result'], Tone> = {
  resolved: 'green',
  'owner-required': 'purple',
  unverified: 'orange',
  'not-judged': 'neutral',
};

export function Quotations({
  quotes,
}: {
  quotes: { file: string; line: number; text: string }[];
}): ReactNode {
  return quotes.slice(0, SHOWN).map((quote, at) => (
    <figure key={at} className="brief-markdown">
      <blockquote className="verbatim">{quote.text}</blockquote>
      <figcaption className="muted mono">{describePlace(quote)}</figcaption>
    </figure>
  ));
}

export function TriageResult({ triage }: { triage: Triage }): ReactNode {
  const { result, reason, reviewer, answer, citations, passages } = triage;
  const quotes = citations.length > 0 ? citations.map((each) => ({ ...each, text: each.quote })) : passages;
  return (
    <Notice tone={TONES[result]} title={TRIAGE_NAMES[result]}>
      <div className="stack tight">
        <p>{reason}</p>
        <Quotations quotes={quotes} />
        {answer && (
          <p>
            {result === 'resolved' ? 'Read' : 'Proposed'} by {reviewer}.{' '}
            {describeAnswer({ kind: 'answered', ...answer })}
          </p>
        )}
      </div>
    </Notice>
  );
}
