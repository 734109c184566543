import { FileDiff, LoaderCircle, Play, Settings2, X } from 'lucide-react';
import { useId, useState, type FormEvent, type ReactNode } from 'react';
import type { Upload } from '../../shared/contract/command';
import { PATCH_ENDINGS } from '../../shared/evidence/patches';
import { plural } from '../../shared/text/plural';
import { attempt, call } from '../client/call';
import { useKeptText } from '../client/kept';
import { useCoreQuery } from '../client/queries';
import { Button, IconButton } from '../ui/button';
import { Checkbox, TextField } from '../ui/fields';
import { pickFiles, uploadOf } from '../ui/files';
import { FailureNotice } from '../ui/notice';
import { prove, useProving } from './proving';
import { ConsentDialog, RunnerDialog } from './runner-dialogs';

/** Chooses what to measure, asks before a command first runs, and follows the run. */
export function RunPanel({ story }: { story: string }): ReactNode {
  const { data: runner, failure, reload } = useCoreQuery('evidence.runner', {});
  const running = useProving((all) => all[story]?.running);
  const [mutate, setMutate] = useState(true);
  const [bank, setBank] = useState(true);
  const [kept, setBase] = useKeptText(`old build ${story}`);
  const [faults, setFaults] = useState<Upload[]>([]);
  const [editing, setEditing] = useState(false);
  const [toConfirm, setToConfirm] = useState<string[]>();
  const refsId = useId();
  if (!runner) return <FailureNotice failure={failure} />;

  // Without its field on screen, nobody could clear it.
  const base = runner.refs.length > 0 ? kept : '';
  const start = (): void => void prove(story, { mutate, bank, faults, base: base.trim() || undefined });
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (running) return;
    const now = await attempt(call('evidence.runner', {}));
    if (!now) return;
    if (!now.settings.run) setEditing(true);
    else if (now.unconfirmed.length > 0) setToConfirm(now.unconfirmed);
    else start();
  };
  const choosePatches = async (): Promise<void> => {
    const files = await pickFiles(PATCH_ENDINGS.join(','), true);
    setFaults((await attempt(Promise.all(files.map(uploadOf)))) ?? []);
  };

  return (
    <>
      <form
        className="panel evidence-run"
        aria-label="Run the scenarios"
        onSubmit={(event) => void submit(event)}
      >
        <fieldset className="evidence-choices" disabled={Boolean(running)}>
          <Checkbox
            label="Change expected values"
            hint="Each change should fail."
            checked={mutate}
            onChange={setMutate}
          />
          <div className="stack tight">
            <Checkbox
              label={
                runner.faults.length > 0
                  ? `Try ${plural(runner.faults.length, 'planted bug')}`
                  : 'Try planted bugs'
              }
              hint={
                runner.faults.length > 0
                  ? 'Some claim should notice each.'
                  : `There is no patch in ${runner.faultsFolder}.`
              }
              disabled={runner.faults.length === 0}
              checked={bank && runner.faults.length > 0}
              onChange={setBank}
            />
            {faults.length > 0 && (
              <div className="row small">
                <span className="truncate">Also {faults.map(({ name }) => name).join(', ')}</span>
                <IconButton small icon={X} label="Leave these patches out" onClick={() => setFaults([])} />
              </div>
            )}
          </div>
          {runner.refs.length > 0 && (
            <TextField
              label="Compare with an old build"
              placeholder="Branch, tag or commit"
              list={refsId}
              value={base}
              onChange={setBase}
            />
          )}
          <datalist id={refsId}>
            {runner.refs.map((ref) => (
              <option key={ref} value={ref} />
            ))}
          </datalist>
        </fieldset>
        <div className="row wrap">
          <Button
            type="submit"
            variant="primary"
            icon={running ? undefined : Play}
            aria-disabled={Boolean(running)}
          >
            {running && <LoaderCircle className="spin" />}
            {running ? 'Running' : runner.settings.run ? 'Run the scenarios' : 'Choose a test runner'}
          </Button>
          <span className="grow truncate muted small" role="status">
            {running ? running.doing : 'Runs in a temporary copy.'}
          </span>
          {running ? (
            <Button small onClick={running.cancel}>
              Cancel
            </Button>
          ) : (
            <>
              <Button small variant="quiet" icon={FileDiff} onClick={() => void choosePatches()}>
                Add a patch
              </Button>
              <Button small variant="quiet" icon={Settings2} onClick={() => setEditing(true)}>
                Runner
              </Button>
            </>
          )}
        </div>
      </form>
      {editing && (
        <RunnerDialog settings={runner.settings} onSaved={reload} onClose={() => setEditing(false)} />
      )}
      {toConfirm && (
        <ConsentDialog commands={toConfirm} onAllowed={start} onClose={() => setToConfirm(undefined)} />
      )}
    </>
  );
}
