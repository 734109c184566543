import { type ReactNode } from 'react';
import { REPORT_PLACEHOLDER, RUNNER_PRESETS, type RunnerSettings } from '../../shared/evidence/settings';
import { revealHidden } from '../../shared/evidence/wording';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-action';

export function ConsentDialog(props: {
  commands: string[];
  onAllowed: () => void;
  onClose: () => void;
}): ReactNode {
  const { commands, onAllowed, onClose } = props;
  const { busy, failure, run } = useAction();
  const allow = (): void =>
    run(async () => {
      await call('evidence.allow', { commands });
      onClose();
      onAllowed();
    });
  return (
    <Dialog
      title="Run this on your computer?"
      description="It comes from the repository and can do whatever you can. Allow it only if you trust the people who write there. You are asked again when the command changes."
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" busy={busy} onClick={allow}>
            Allow and run
          </Button>
        </>
      }
    >
      {commands.map((command, at) => (
        <pre key={at} className="code-block">
          {revealHidden(command)}
        </pre>
      ))}
      <FailureNotice failure={failure} />
    </Dialog>
  );
}

export function RunnerDialog(props: {
  settings: RunnerSettings;
  onSaved: () => void;
  onClose: () => void;
}): ReactNode {
  const { settings, onSaved, onClose } = props;
  const form = useKeptForm('runner', onClose);
  const [command, setCommand] = form.field('command', settings.run);
  const [setup, setSetup] = form.field('setup', settings.setup);
  const [limit, setLimit] = form.field('limit', String(settings.timeoutSeconds));
  const { busy, failure, run } = useAction();
  const save = (): void =>
    run(async () => {
      await call('evidence.saveRunner', { ...settings, run: command, setup, timeoutSeconds: Number(limit) });
      onSaved();
      form.finish();
    });
  return (
    <Dialog
      title="Test runner"
      description="How your team runs its scenarios. This is saved in the repository, so a developer can fill it in once for everyone."
      onSubmit={save}
      onClose={onClose}
      footer={
        <>
          <Button onClick={form.finish}>Cancel</Button>
          <Button type="submit" variant="primary" busy={busy}>
            Save
          </Button>
        </>
      }
    >
      <KeptNote of={form.key} />
      <TextField
        label="Command"
        hint={`${REPORT_PLACEHOLDER} stands for the report file: Cucumber Messages, Cucumber JSON or behave’s JSON.`}
        required
        spellCheck={false}
        value={command}
        onChange={setCommand}
      />
      <div className="row wrap" role="group" aria-label="Start from">
        <span className="muted small">Start from</span>
        {RUNNER_PRESETS.map(({ name, run: preset }) => (
          <Button key={name} small onClick={() => setCommand(preset)}>
            {name}
          </Button>
        ))}
      </div>
      <TextField
        label="Set-up command (optional)"
        hint="Runs first in each temporary copy, such as npm ci. Without it, a copy borrows your installed dependencies."
        spellCheck={false}
        value={setup}
        onChange={setSetup}
      />
      <TextField
        label="Time limit in seconds"
        type="number"
        required
        min={1}
        max={86_400}
        step="any"
        value={limit}
        onChange={setLimit}
      />
      <FailureNotice failure={failure} />
    </Dialog>
  );
}
