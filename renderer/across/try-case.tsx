import { CircleCheck, CircleHelp, Split, TriangleAlert, type LucideIcon } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { nameKey } from '../../shared/across/names';
import { describeAnswer } from '../../shared/across/print';
import { describeVerdict, type Answer, type Trial } from '../../shared/across/try-case';
import type { DecisionCondition, DecisionView } from '../../shared/across/views';
import type { Stamp } from '../../shared/story/item';
import { listInWords } from '../../shared/tables/describe-atoms';
import { goToStory } from '../client/navigation';
import { useDebouncedQuery } from '../client/queries';
import type { Tone } from '../ui/badge';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Select, TextField } from '../ui/fields';
import { GherkinText } from '../ui/gherkin-text';
import { Section } from '../ui/layout';
import { Fold, Rows } from '../ui/lists';
import { FailureNotice } from '../ui/notice';
import { TimeAgo } from '../ui/time-ago';
import { StoryLink } from './story-link';

/** What was typed, by each condition's `nameKey`. */
export type Case = Map<string, string>;

const EXAMPLES: Partial<Record<DecisionCondition['type'], string>> = {
  integer: 'A whole number',
  decimal: 'A number',
  date: 'Such as 2025-03-01',
  duration: 'Such as 36 hours',
  time: 'Such as 17:00',
};

const LOOKS: Record<Trial['verdict'], { tone: Tone; icon: LucideIcon; advice?: string }> = {
  decided: { tone: 'green', icon: CircleCheck },
  depends: { tone: 'blue', icon: Split, advice: 'Fill that in to get an answer.' },
  contradiction: { tone: 'red', icon: TriangleAlert, advice: 'Nothing says which of them applies.' },
  undecided: { tone: 'orange', icon: CircleHelp, advice: 'No accepted table gives it an outcome.' },
};

function ConditionField(props: {
  condition: DecisionCondition;
  value: string;
  onChange: (value: string) => void;
}): ReactNode {
  const {
    condition: { name, type, values },
    ...control
  } = props;
  const list = useId();
  const options = values.map((value) => (
    <option key={value} value={value}>
      {value}
    </option>
  ));
  if (type === 'boolean' || type === 'enum') {
    return (
      <Select label={name} {...control}>
        <option value="">Not given</option>
        {options}
      </Select>
    );
  }
  return (
    <div>
      <TextField
        label={name}
        placeholder={EXAMPLES[type]}
        list={values.length > 0 ? list : undefined}
        {...control}
      />
      {values.length > 0 && <datalist id={list}>{options}</datalist>}
    </div>
  );
}

function Stamped({ verb, stamp }: { verb: string; stamp: Stamp | null }): ReactNode {
  return (
    stamp && (
      <span>
        {verb} by {stamp.by}, <TimeAgo at={stamp.at} />
      </span>
    )
  );
}

function AnswerRow({ answer }: { answer: Answer }): ReactNode {
  const { story, when, value, overriddenBy, inForce, needs, scenarios, decided, approved } = answer;
  return (
    <li className="stack tight">
      <div className="row wrap">
        <strong className={overriddenBy || !inForce ? 'verbatim muted' : 'verbatim'}>
          {describeAnswer(answer)}
        </strong>
        <span className="muted grow">{when}</span>
        <StoryLink to={answer} />
      </div>
      <div className="answer-facts muted small">
        {overriddenBy && <span>Gives way to “{overriddenBy}”</span>}
        {needs.length > 0 && <span>Depends on {listInWords(needs, 'and')}</span>}
        <Stamped verb="Decided" stamp={decided} />
        <Stamped verb="Approved" stamp={approved} />
        {answer.isBeingAmended ? (
          <span>An amendment of its table is pending</span>
        ) : (
          value !== null && scenarios.length === 0 && <span>No accepted scenario shows it</span>
        )}
      </div>
      {scenarios.map(({ id, name, gherkin }) => (
        <Fold key={id} summary={<span>Scenario: {name}</span>}>
          <GherkinText text={gherkin} language={answer.language} />
          <button className="link" onClick={() => goToStory(story, 'map', id)}>
            Show on the example map
          </button>
        </Fold>
      ))}
    </li>
  );
}

export function TryCase(props: {
  decision: DecisionView;
  given: Case;
  onChange: (given: Case) => void;
}): ReactNode {
  const { decision, given, onChange } = props;
  const valueOf = (name: string): string => given.get(nameKey(name)) ?? '';
  const conditions = Object.fromEntries(
    decision.conditions.flatMap(({ name }) => (valueOf(name).trim() ? [[name, valueOf(name)]] : [])),
  );
  const isAsked = Object.keys(conditions).length > 0 || decision.conditions.length === 0;
  const { data, failure } = useDebouncedQuery(
    'across.try',
    isAsked ? { decision: decision.key, conditions } : null,
  );
  const trial = isAsked && !failure ? data : undefined;
  const clear = (
    <Button small variant="quiet" onClick={() => onChange(new Map())}>
      Clear
    </Button>
  );
  return (
    <Section
      title="Try a case"
      hint="Fill in what you know, and see what has been decided."
      actions={Object.keys(conditions).length > 0 && clear}
    >
      <div className="case-fields">
        {decision.conditions.map((condition) => (
          <ConditionField
            key={condition.name}
            condition={condition}
            value={valueOf(condition.name)}
            onChange={(value) => onChange(new Map(given).set(nameKey(condition.name), value))}
          />
        ))}
      </div>
      <FailureNotice failure={isAsked ? failure : undefined} />
      {trial && (
        <>
          <Banner
            tone={LOOKS[trial.verdict].tone}
            icon={LOOKS[trial.verdict].icon}
            title={describeVerdict(trial)}
          >
            {[
              LOOKS[trial.verdict].advice ??
                (trial.isApproved ? 'An approved story says so.' : 'This is not approved yet.'),
              ...trial.notes,
            ].join(' ')}
          </Banner>
          <Rows>
            {trial.answers.map((answer) => (
              <AnswerRow
                key={`${answer.story} ${answer.table} ${answer.standing} ${answer.rule}`}
                answer={answer}
              />
            ))}
          </Rows>
        </>
      )}
    </Section>
  );
}
