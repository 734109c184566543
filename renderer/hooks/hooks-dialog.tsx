import { useState, type ReactNode } from 'react';
import { isAgent } from '../../shared/hooks/agents';
import { commitNotice, layerName, NO_COMMAND, type Layer, type SetUpChange } from '../../shared/hooks/set-up';
import { call } from '../client/call';
import { useCoreQuery } from '../client/queries';
import { ConfirmDialog } from '../gate/confirm-dialog';
import { Badge, type Tone } from '../ui/badge';
import { DiffView } from '../ui/diff-view';
import { Checkbox } from '../ui/fields';
import { Fold, Rows } from '../ui/lists';
import { FailureNotice, Notice } from '../ui/notice';
import './hooks-dialog.css';

const ACTIONS: Record<SetUpChange['action'], { tone: Tone; label: string }> = {
  create: { tone: 'green', label: 'New' },
  update: { tone: 'orange', label: 'Changed' },
  delete: { tone: 'red', label: 'Deleted' },
  move: { tone: 'blue', label: 'Renamed' },
};

function Change({ change: { file, action, to, before, after } }: { change: SetUpChange }): ReactNode {
  const summary = (
    <>
      <code className="grow verbatim">{file}</code>
      <Badge tone={ACTIONS[action].tone}>{ACTIONS[action].label}</Badge>
    </>
  );
  return (
    <Fold summary={summary}>
      {after !== undefined && <DiffView label={`Changes to ${file}`} before={before} after={after} />}
      {after === undefined && (
        <p className="muted">
          {to ? `It becomes ${to}.` : 'The script that every hook runs. It needs Node and nothing else.'}
        </p>
      )}
    </Fold>
  );
}

interface Props {
  undo: boolean;
  offered: readonly Layer[];
  chosen: Layer[];
  /** Gets what is left for a person to do. */
  onDone: (notices: string[]) => void;
  onClose: () => void;
}

export function HooksDialog({ undo, offered, chosen, onDone, onClose }: Props): ReactNode {
  const [only, setOnly] = useState(chosen);
  const { data: plan, failure } = useCoreQuery(
    'guard.install',
    only.length > 0 ? { undo, only, dryRun: true } : null,
  );
  const work = async (): Promise<string> => {
    const { changes, notices } = await call('guard.install', { undo, only });
    // The section says so for as long as the command is missing.
    const left = notices.filter((notice) => notice !== NO_COMMAND);
    onDone(undo ? left : [...commitNotice(changes), ...left]);
    const { installed } = await call('guard.status', {});
    const missed = only.filter((layer) => installed.includes(layer) === undo).map(layerName);
    if (missed.length > 0) return `${undo ? 'Still' : 'Not'} installed: ${missed.join(', ')}.`;
    return undo ? 'The hooks are removed.' : 'The hooks are installed.';
  };
  const choices = (legend: string, layers: Layer[]): ReactNode =>
    layers.length > 0 && (
      <fieldset className="row wrap hook-choices">
        <legend className="muted small">{legend}</legend>
        {layers.map((layer) => (
          <Checkbox
            key={layer}
            label={layerName(layer)}
            checked={only.includes(layer)}
            onChange={(checked) =>
              setOnly(checked ? [...only, layer] : only.filter((other) => other !== layer))
            }
          />
        ))}
      </fieldset>
    );
  return (
    <ConfirmDialog
      wide
      title={undo ? 'Remove hooks' : 'Set up hooks and coding agents'}
      description="These files will change. Whatever else they hold stays as it is."
      confirm={undo ? 'Remove' : 'Install'}
      danger={undo}
      disabled={!plan?.changes.length}
      work={work}
      onClose={onClose}
    >
      {choices(
        'Git and CI',
        offered.filter((layer) => !isAgent(layer)),
      )}
      {choices('Coding agents', offered.filter(isAgent))}
      {plan?.notices.includes(NO_COMMAND) && plan.changes.length > 0 && (
        <Notice tone="orange">{NO_COMMAND}</Notice>
      )}
      <FailureNotice failure={failure} />
      <Rows>
        {(plan?.changes ?? []).map((change) => (
          <li key={`${change.action} ${change.file}`}>
            <Change change={change} />
          </li>
        ))}
      </Rows>
      {plan?.changes.length === 0 && (
        <Notice>{plan.notices.join(' ') || 'There is nothing to change.'}</Notice>
      )}
    </ConfirmDialog>
  );
}
