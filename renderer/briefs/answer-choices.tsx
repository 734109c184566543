import type { ReactNode } from 'react';
import type { AnswerKind } from '../../shared/briefs/answer';
import type { BriefView } from '../../shared/briefs/view';
import { Select, TextArea } from '../ui/fields';
import { OptionText } from './brief-sections';
import { useReply } from './reply-store';

const OTHER_WAYS: Record<AnswerKind, string> = {
  answered: 'Answer in my own words',
  'out-of-scope': 'It is out of scope',
  impossible: 'It cannot happen',
  deferred: 'Decide it later',
  withdrawn: 'Withdraw the question',
};

export function AnswerChoices({ view, language }: { view: BriefView; language?: string }): ReactNode {
  const { brief } = view;
  const [{ choice, text }, change] = useReply(view);
  const isOther = typeof choice === 'string';
  return (
    <div className="stack tight" role="radiogroup" aria-label="Options">
      {brief.options.map((option) => (
        <label key={option.number} className="brief-option checkbox" data-chosen={choice === option.number}>
          <input
            type="radio"
            name={brief.id}
            checked={choice === option.number}
            onChange={() => change({ choice: option.number })}
          />
          <OptionText option={option} language={language} />
        </label>
      ))}
      <label className="brief-option checkbox" data-chosen={isOther}>
        <input
          type="radio"
          name={brief.id}
          checked={isOther}
          onChange={() => change({ choice: 'answered' })}
        />
        Something else
      </label>
      {isOther && (
        <>
          <Select
            hideLabel
            label="Kind of answer"
            value={choice}
            onChange={(kind) => change({ choice: kind as AnswerKind })}
          >
            {Object.entries(OTHER_WAYS).map(([kind, label]) => (
              <option key={kind} value={kind}>
                {label}
              </option>
            ))}
          </Select>
          <TextArea
            required
            rows={2}
            label={choice === 'answered' ? 'Your answer' : 'Reason'}
            value={text}
            onChange={(value) => change({ text: value })}
          />
        </>
      )}
    </div>
  );
}
