import { useState, type ReactNode } from 'react';
import { failureOf } from '../../shared/contract/failure';
import { notRejected } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import type { ConditionType } from '../../shared/story/table';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { goToStory } from '../client/navigation';
import { showView } from '../story/story-actions';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { messageOf } from '../ui/failure-words';
import { Checkbox, TextField } from '../ui/fields';
import { Notice } from '../ui/notice';
import { BLANK_CONDITION, ConditionList, tidyCondition } from './condition-fields';
import './claims.css';

const EXAMPLES: Partial<Record<ConditionType, string>> = {
  boolean: 'yes',
  integer: 'at least 3',
  decimal: 'over 100',
  duration: 'under 48 hours',
  time: 'before 17:00',
};

/** A person picks claims, and says under which conditions each gives which outcome. */
export function ClaimsDialog({ story, onClose }: { story: Story; onClose: () => void }): ReactNode {
  const form = useKeptForm(`table of claims ${story.id}`, onClose);
  const [decides, setDecides] = form.field('decides', '');
  const [conditions, setConditions] = form.field('conditions', [BLANK_CONDITION, BLANK_CONDITION]);
  const [picked, setPicked] = form.field<Record<string, boolean>>('picked', {});
  /** By claim and place of the condition. A claim alone holds its outcome. */
  const [cells, setCells] = form.field<Record<string, string>>('cells', {});
  const [objection, setObjection] = useState<string>();
  const [busy, setBusy] = useState(false);
  const claims = notRejected(story.claims);
  const named = conditions.flatMap((condition, at) =>
    condition.name.trim() ? { ...tidyCondition(condition), at } : [],
  );
  const columns = claims
    .filter(({ id }) => picked[id])
    .map(({ id }) => ({
      claim: id,
      when: named.map(({ at }) => cells[`${id} ${at}`] ?? ''),
      outcome: cells[id] ?? '',
    }));
  const create = async (): Promise<void> => {
    setBusy(true);
    try {
      const made = await call('tables.ofClaims', {
        story: story.id,
        decides,
        conditions: named.map(tidyCondition),
        columns,
      });
      showView(made.view);
      form.finish();
      goToStory(story.id, 'tables', made.table);
    } catch (error) {
      setObjection(messageOf(failureOf(error)));
      setBusy(false);
    }
  };
  const cell = (key: string, label: string, placeholder?: string): ReactNode => (
    <TextField
      key={key}
      {...{ label, placeholder }}
      value={cells[key] ?? ''}
      onChange={(text) => setCells({ ...cells, [key]: text })}
    />
  );
  const footer = (
    <>
      <Button onClick={form.finish}>Cancel</Button>
      <Button
        type="submit"
        variant="primary"
        busy={busy}
        disabled={!decides.trim() || named.length === 0 || columns.length === 0}
      >
        Find the gaps
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      title="Table from claims"
      description="Pick the claims that decide one thing, and copy what each says. Leave a condition empty where a claim does not name it."
      footer={footer}
      onSubmit={create}
      onClose={onClose}
    >
      <KeptNote of={form.key} />
      <TextField label="What is decided?" placeholder="Refund" value={decides} onChange={setDecides} />
      <ConditionList conditions={conditions} onChange={setConditions} />
      <div className="stack tight">
        <h3>Claims</h3>
        {claims.map(({ id, text }) => (
          <div key={id} role="group" aria-label={text} className="stack tight">
            <Checkbox
              label={text}
              checked={picked[id] ?? false}
              onChange={(on) => setPicked({ ...picked, [id]: on })}
            />
            {picked[id] && (
              <div className="claim-cells">
                {named.map(({ name, type, at }) =>
                  cell(`${id} ${at}`, name, EXAMPLES[type] ? `Any, or ${EXAMPLES[type]}` : 'Any'),
                )}
                {cell(id, `Then: ${decides.trim() || 'outcome'}`)}
              </div>
            )}
          </div>
        ))}
      </div>
      {objection && <Notice tone="red">{objection}</Notice>}
    </Dialog>
  );
}
