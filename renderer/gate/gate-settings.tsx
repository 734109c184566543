import { useState, type FormEvent, type ReactNode } from 'react';
import { EVERY_FEATURE, settingsFault } from '../../shared/lock/settings';
import type { LockSettings } from '../../shared/lock/views';
import { plural } from '../../shared/text/plural';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { Checkbox, TextArea, TextField } from '../ui/fields';
import { Section } from '../ui/layout';
import { Fold } from '../ui/lists';
import { FailureNotice } from '../ui/notice';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { SigningDialog } from './confirm-dialog';
import { formOf, settingsOf, type SettingsForm } from './settings-form';

const PATH_GROUPS = [
  ['specs', 'Specifications'],
  ['steps', 'Step code'],
  ['neutral', 'Allowed in every kind of task'],
] as const;

function ExportSettings({ rules }: { rules: boolean }): ReactNode {
  const { failure, run } = useAction();
  const [chosen, setChosen] = useState<boolean>();
  const choose = (without: boolean): void => {
    setChosen(!without);
    run(() => call('lock.saveSettings', { rules: !without }));
  };
  return (
    <Section title="Export" hint="Shared with the team through the repository.">
      <Checkbox
        label="Export without Rule:"
        hint="For tools that cannot read that keyword. It applies from each story’s next export."
        checked={!(failure ? rules : (chosen ?? rules))}
        onChange={choose}
      />
      <FailureNotice failure={failure} />
    </Section>
  );
}

function LockForm({ settings: { gate: saved, features: folder } }: { settings: LockSettings }): ReactNode {
  const typed = useKeptForm('lock settings');
  const [features, setFeatures] = typed.field('features', folder);
  const [form, setForm] = typed.field('form', formOf(saved));
  const [signing, setSigning] = useState(false);
  const { busy, failure, run } = useAction();
  const needs = useCoreQuery('lock.keys', {}).data?.signing;
  const set = (change: Partial<SettingsForm>): void => setForm({ ...form, ...change });
  const gate = settingsOf(form);
  const fault = features.trim() ? settingsFault(gate) : 'Name the folder that holds the feature files.';
  const changed =
    features.trim() !== folder || JSON.stringify(formOf(gate)) !== JSON.stringify(formOf(saved));
  const save = async (signer: { passphrase?: string }): Promise<string> => {
    await call('lock.saveSettings', { features, gate, ...signer });
    typed.finish();
    const { problems } = await call('lock.verify', {});
    return problems.length > 0
      ? `Saved. The Locks screen shows ${plural(problems.length, 'problem')}.`
      : 'Saved.';
  };
  const heldProse = saved.paths.prose.length > 0 ? saved.paths.prose : [EVERY_FEATURE];
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (needs === 'unsigned' || needs === 'ready') run(() => save({}).then(toast));
    else setSigning(true);
  };
  return (
    <Section title="Locks" hint="Once there is an approver, a change here needs their signature.">
      <form className="stack" onSubmit={submit}>
        <KeptNote of={typed.key} />
        <TextField
          label="Features folder"
          hint="Where the test runner looks for feature files, and where new stories are exported. Changing it moves no file."
          spellCheck={false}
          value={features}
          onChange={setFeatures}
        />
        <TextField
          label="Tags that developers may add"
          hint="Tags that only tell the test runner how to run a scenario. Never list one that skips it."
          placeholder="@javascript @slow"
          value={form.runnerTags}
          onChange={(runnerTags) => set({ runnerTags })}
        />
        <TextField
          label="Tag for scenarios that have no code yet"
          hint="New and changed scenarios are exported with it, so the build stays green. Anyone may remove it; only an approval can add it."
          placeholder="@wip"
          value={form.pendingTag}
          onChange={(pendingTag) => set({ pendingTag })}
        />
        <Checkbox
          label="Every feature file must belong to a story"
          hint="Otherwise, files that nobody has approved are left alone."
          checked={form.strict}
          onChange={(strict) => set({ strict })}
        />
        <Checkbox
          label="Lock the description and the rules too"
          hint={`Coding agents read them as they read the scenarios. Otherwise, a change to them is only pointed out.${heldProse.includes(EVERY_FEATURE) ? '' : ` For ${heldProse.join(', ')}.`}`}
          checked={form.prose.length > 0}
          onChange={(held) => set({ prose: held ? heldProse : [] })}
        />
        <Fold summary={<strong>Which files a kind of task may change</strong>}>
          <p className="muted small">
            For pull requests labelled amigos:implement, amigos:refactor, amigos:coverage or amigos:dsl. One
            pattern a line. Every other file is production code.
          </p>
          {PATH_GROUPS.map(([group, label]) => (
            <TextArea
              key={group}
              label={label}
              rows={Math.max(2, form[group].split('\n').length)}
              spellCheck={false}
              value={form[group]}
              onChange={(text) => set({ [group]: text })}
            />
          ))}
        </Fold>
        <FailureNotice failure={fault ? { code: 'invalid-input', message: fault } : failure} />
        <div className="row">
          <Button type="submit" variant="primary" busy={busy} disabled={!changed || Boolean(fault)}>
            Save
          </Button>
          {changed && <Button onClick={typed.finish}>Revert</Button>}
        </div>
      </form>
      {signing && (
        <SigningDialog
          title="Sign the new settings"
          confirm="Sign and save"
          work={save}
          onClose={() => setSigning(false)}
        />
      )}
    </Section>
  );
}

export function GateSettings(): ReactNode {
  const { data, failure } = useCoreQuery('lock.settings', {});
  if (!data) return <FailureNotice failure={failure} />;
  return (
    <>
      <ExportSettings rules={data.rules} />
      <LockForm key={JSON.stringify([data.features, data.gate])} settings={data} />
    </>
  );
}
