import { type ReactNode } from 'react';
import { conclusionSchema, type Conclusion } from '../../shared/evidence/note';
import type { ScenarioEvidence } from '../../shared/evidence/story-evidence';
import { CONCLUSION_TITLES } from '../../shared/evidence/wording';
import type { Story } from '../../shared/story/story';
import { useProfile } from '../client/app-state';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { goToStory } from '../client/navigation';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, TextArea } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';

interface Props {
  story: Story;
  scenario: ScenarioEvidence;
  onClose: () => void;
}

const CONSEQUENCES: Record<Conclusion, string> = {
  'product-wrong': 'The scenario stays as it is, and the product must change.',
  'scenario-wrong': 'Opens an amendment. The locked text stays until that is approved.',
};

function footer(label: string, busy: boolean, onCancel: () => void): ReactNode {
  return (
    <>
      <Button onClick={onCancel}>Cancel</Button>
      <Button type="submit" variant="primary" busy={busy}>
        {label}
      </Button>
    </>
  );
}

export function ConclusionDialog({ story, scenario, onClose }: Props): ReactNode {
  const written = story.scenarios.find(({ id }) => id === scenario.id)?.gherkin ?? scenario.gherkin;
  const form = useKeptForm(`conclusion ${scenario.id}`, onClose);
  const [conclusion, setConclusion] = form.field<Conclusion>('conclusion', 'product-wrong');
  const [reason, setReason] = form.field('reason', '');
  const [gherkin, setGherkin] = form.field('gherkin', written);
  const { busy, failure, run } = useAction();
  const amends = conclusion === 'scenario-wrong';
  const corrected = amends && gherkin !== written;
  const record = (): void =>
    run(async () => {
      await call('evidence.conclude', {
        scenario: scenario.id,
        conclusion,
        reason,
        gherkin: corrected ? gherkin : undefined,
      });
      form.finish();
      if (amends) goToStory(story.id, corrected ? 'approve' : 'map', scenario.id);
      toast(amends ? 'An amendment is open.' : 'Conclusion recorded.');
    });
  return (
    <Dialog
      title="Which one is wrong?"
      description={`“${scenario.name}” and the product disagree.`}
      onSubmit={record}
      onClose={onClose}
      footer={footer(amends ? 'Open an amendment' : 'Record', busy, form.finish)}
    >
      <KeptNote of={form.key} />
      <div className="stack" role="radiogroup" aria-label="Conclusion">
        {conclusionSchema.options.map((option) => (
          <Checkbox
            key={option}
            type="radio"
            name="conclusion"
            label={CONCLUSION_TITLES[option]}
            hint={CONSEQUENCES[option]}
            checked={conclusion === option}
            onChange={() => setConclusion(option)}
          />
        ))}
      </div>
      <TextArea label="Why" required rows={2} value={reason} onChange={setReason} />
      {amends && (
        <TextArea
          label="What it should say"
          hint="Leave it as it is to decide later: the story then gets an open question."
          className="evidence-correction"
          rows={Math.min(12, written.split('\n').length + 1)}
          spellCheck={false}
          value={gherkin}
          onChange={setGherkin}
        />
      )}
      <FailureNotice failure={failure} />
    </Dialog>
  );
}

export function ReviewDialog({ story, scenario, onClose }: Props): ReactNode {
  const { name } = useProfile();
  const form = useKeptForm(`review ${scenario.id}`, onClose);
  const [reason, setReason] = form.field('reason', '');
  const [whole, setWhole] = form.field('whole', false);
  const { busy, failure, run } = useAction();
  const record = (): void =>
    run(async () => {
      await call('evidence.review', { story: story.id, scenarios: whole ? [] : [scenario.id], reason });
      form.finish();
    });
  return (
    <Dialog
      title="Record a review"
      description={`You, ${name}, have read the step code of “${scenario.name}”, and it checks what the text says. Whoever approved the story cannot be its reviewer.`}
      onSubmit={record}
      onClose={onClose}
      footer={footer('Record', busy, form.finish)}
    >
      <KeptNote of={form.key} />
      <TextArea label="Remarks (optional)" rows={2} value={reason} onChange={setReason} />
      <Checkbox label="I reviewed every scenario of this story" checked={whole} onChange={setWhole} />
      <FailureNotice failure={failure} />
    </Dialog>
  );
}
