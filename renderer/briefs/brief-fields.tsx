import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { SECTIONS, type Addressee } from '../../shared/briefs/brief';
import {
  PROPOSAL_OPTIONS,
  proposalIn,
  type AskedOption,
  type BriefRequest,
} from '../../shared/briefs/request';
import { Button, IconButton } from '../ui/button';
import { Checkbox, Select, TextArea, TextField } from '../ui/fields';

const FILLED_IN = ['context', 'ambiguity', 'blocks', 'recommendation', 'outOfScope'] as const;

interface FieldsProps {
  request: BriefRequest;
  /** The text of the scenario that the brief is about. */
  scenario?: string;
  /** What a new scenario starts as. Left out where none can be proposed. */
  blank?: string;
  /** It is about a question or a table's gap, which a brief does not settle. */
  isAboutOpenPoint: boolean;
  onChange: (change: Partial<BriefRequest>) => void;
}

function Options({ request, onChange }: FieldsProps): ReactNode {
  const { options } = request;
  const proposal = proposalIn(request);
  const edit = (at: number, fields: Partial<AskedOption>): void =>
    onChange({ options: options.map((option, index) => (index === at ? { ...option, ...fields } : option)) });
  const suggested: readonly string[] = proposal ? PROPOSAL_OPTIONS[proposal] : [];
  return (
    <>
      {options.map(({ text, consequence = '' }, at) => (
        <div key={at} className="brief-option-fields">
          <TextField
            label={`Option ${at + 1}`}
            placeholder={suggested[at]}
            required={!proposal && at < 2}
            value={text}
            onChange={(value) => edit(at, { text: value, gherkin: undefined })}
          />
          {options.length > 2 && (
            <IconButton
              small
              icon={X}
              label={`Remove option ${at + 1}`}
              onClick={() => onChange({ options: options.filter((_, index) => index !== at) })}
            />
          )}
          <TextField
            hideLabel
            label={`Consequence ${at + 1}`}
            placeholder="What follows from it"
            value={consequence}
            onChange={(value) => edit(at, { consequence: value })}
          />
        </div>
      ))}
      <div>
        <Button
          small
          variant="quiet"
          icon={Plus}
          onClick={() => onChange({ options: [...options, { text: '' }] })}
        >
          Add an option
        </Button>
      </div>
    </>
  );
}

export function BriefFields(props: FieldsProps): ReactNode {
  const { request, scenario, blank, isAboutOpenPoint, onChange } = props;
  const proposal = proposalIn(request);
  return (
    <>
      <TextArea
        autoFocus
        required={!proposal}
        rows={2}
        label="Question"
        placeholder="One question that choosing an option answers"
        value={request.question ?? ''}
        onChange={(question) => onChange({ question })}
      />
      {scenario && (
        <Checkbox
          label="Propose new wording for the scenario"
          checked={request.change !== undefined}
          onChange={(proposes) => onChange({ change: proposes ? scenario : undefined, scenario: undefined })}
        />
      )}
      {blank && (
        <Checkbox
          label="Propose a new scenario"
          checked={proposal === 'scenario'}
          onChange={(proposes) => onChange({ scenario: proposes ? blank : undefined, change: undefined })}
        />
      )}
      {proposal && (
        <TextArea
          className="brief-change"
          rows={6}
          spellCheck={false}
          label={
            proposal === 'change' ? 'New wording, adopted by option 1' : 'New scenario, added by option 1'
          }
          value={request[proposal] ?? ''}
          onChange={(gherkin) => onChange({ [proposal]: gherkin })}
        />
      )}
      <Options {...props} />
      <Select
        label="Who should answer"
        value={request.to}
        onChange={(to) => onChange({ to: to as Addressee })}
      >
        <option value="developer">A developer</option>
        <option value="owner">The product owner</option>
      </Select>
      {isAboutOpenPoint ? (
        <p className="muted small">
          The question stays open until it is answered. To approve the story sooner, defer it with a reason.
        </p>
      ) : (
        <Checkbox
          label="Work is blocked until it is answered"
          hint="This puts it first in the inbox. Either way, approving the story needs its answer or a deferral."
          checked={request.blocking}
          onChange={(blocking) => onChange({ blocking })}
        />
      )}
      <details>
        <summary className="muted">Write the other sections yourself</summary>
        <div className="stack brief-more">
          {FILLED_IN.map((section) => (
            <TextArea
              key={section}
              rows={2}
              label={SECTIONS[section]}
              value={request[section] ?? ''}
              onChange={(text) => onChange({ [section]: text })}
            />
          ))}
        </div>
      </details>
    </>
  );
}
