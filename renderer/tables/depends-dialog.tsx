import { Plus } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { casesOfCondition, type Depends } from '../../shared/rules/split-cases';
import type { Condition } from '../../shared/story/table';
import { placeOfCondition } from '../../shared/tables/column-merge';
import { describeOutcomes, outcomeChoices } from '../../shared/tables/outcomes';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { ConditionFields, tidyCondition } from './condition-fields';
import type { TableEditor } from './use-table-editor';
import './claims.css';

interface Props {
  editor: TableEditor;
  /** The id of a gap, a conflict or a decided column. */
  id: string;
  /** The case that is split, in words. */
  about: string;
  isDecided?: boolean;
  onSettled?: () => void;
  onClose: () => void;
}

/** Splits a column by a further condition, and takes the outcomes that are known already. */
export function DependsDialog({
  editor: { table, settle },
  id,
  about,
  isDecided,
  onSettled,
  onClose,
}: Props): ReactNode {
  const form = useKeptForm(`depends ${table.id} ${id}`, onClose);
  const [typed, setTyped] = form.field<Condition>('typed', { name: '', type: 'boolean' });
  const [own, setOwn] = form.field('own', ['', '']);
  const [outcomes, setOutcomes] = form.field<Record<string, string>>('outcomes', {});
  const [busy, setBusy] = useState(false);
  const choices = useId();
  const known = table.conditions[placeOfCondition(table, typed.name)];
  const condition = known ? { ...known, name: typed.name } : typed;
  const listed = casesOfCondition(condition);
  const cases =
    listed.length > 0
      ? listed.map((when) => ({ when, key: when }))
      : own.map((when, at) => ({ when, key: String(at) }));
  const split = async (): Promise<void> => {
    const depends: Depends = {
      condition: tidyCondition(condition),
      cases: cases.map(({ when, key }) => ({ when, outcome: outcomes[key] })),
    };
    const answer = { kind: 'answered' as const, depends };
    setBusy(true);
    const saved = await settle(id, answer);
    setBusy(false);
    if (!saved) return;
    form.finish();
    onSettled?.();
  };
  const footer = (
    <>
      <Button onClick={form.finish}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!typed.name.trim()} busy={busy}>
        Split the column
      </Button>
    </>
  );
  return (
    <Dialog
      title="What does it depend on?"
      description={about}
      footer={footer}
      onSubmit={split}
      onClose={onClose}
    >
      <KeptNote of={form.key} />
      <ConditionFields number={1} condition={condition} onChange={setTyped} />
      <div className="stack tight">
        {cases.map(({ when, key }, at) => (
          <div key={key} className="depends-case">
            {listed.length > 0 ? (
              <span>{when}</span>
            ) : (
              <TextField
                hideLabel
                label={`Case ${at + 1}`}
                placeholder={at === 0 ? 'Such as: under 100' : 'Another case'}
                value={when}
                onChange={(text) => setOwn(own.map((old, place) => (place === at ? text : old)))}
              />
            )}
            <TextField
              hideLabel
              label={`Outcome for ${listed.length > 0 ? when : `case ${at + 1}`}`}
              list={choices}
              placeholder={isDecided ? 'As it is' : 'Ask me later'}
              value={outcomes[key] ?? ''}
              onChange={(text) => setOutcomes({ ...outcomes, [key]: text })}
            />
          </div>
        ))}
        {listed.length === 0 && (
          <div>
            <Button small variant="quiet" icon={Plus} onClick={() => setOwn([...own, ''])}>
              Another case
            </Button>
          </div>
        )}
      </div>
      <datalist id={choices}>
        {outcomeChoices(table).map((then) => (
          <option key={then.join('\n')} value={describeOutcomes(table, then)} />
        ))}
      </datalist>
    </Dialog>
  );
}
