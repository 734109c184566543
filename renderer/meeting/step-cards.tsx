import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { itemOf, type Step } from '../../shared/meeting/agenda';
import type { StoryView } from '../../shared/status/view';
import { notRejected } from '../../shared/story/item';
import { isSuggested, ranked } from '../../shared/story/question';
import type { Story } from '../../shared/story/story';
import type { Table } from '../../shared/story/table';
import { conflictsOf, findTableQuestion, type TableQuestion } from '../../shared/tables/column-questions';
import { describeConflict } from '../../shared/tables/table-blockers';
import { ContradictionCard } from '../across/contradiction-card';
import { SettleWays } from '../across/settle-ways';
import { BlockerList } from '../approvals/blocker-list';
import { BriefCard } from '../briefs/brief-card';
import { FindingList } from '../checks/finding-list';
import { goToStory } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { UnusedPassages } from '../draft/unused-passages';
import { SuggestedDefaults } from '../map/lesser-questions';
import { StoryCard } from '../map/story-card';
import { WithoutExample } from '../map/without-example';
import { TableQuestionCard } from '../rules/question-cards';
import { StaleItems } from '../story/stale-card';
import { Button } from '../ui/button';
import { FailureNotice, Notice } from '../ui/notice';
import { ClaimCards, ItemCard, type CardsProps } from './item-cards';

type Props = CardsProps & { step: Step };

export function tableQuestionOf(
  story: Story,
  { kind, item, blockers: [blocker] }: Step,
): { table: Table; question: TableQuestion } | undefined {
  if (kind !== 'gap' && kind !== 'conflict') return undefined;
  if (item) return findTableQuestion(story, item);
  const table = notRejected(story.tables).find(({ id }) => id === blocker?.table);
  const question =
    table &&
    conflictsOf(story, table).find(({ overlap }) => describeConflict(table, overlap) === blocker?.message);
  return question && table && { table, question };
}

/** What has no card here leads to where it can be settled. */
function Elsewhere({ view, step }: { view: StoryView; step: Step }): ReactNode {
  return <BlockerList story={view.story.id} blockers={step.blockers} />;
}

function AcrossStep({ view, step }: Props): ReactNode {
  const { data, failure } = useCoreQuery('across.story', { story: view.story.id });
  const contradiction = data?.contradictions.find(({ id }) => id === step.item);
  if (!data) return <FailureNotice failure={failure} />;
  if (!contradiction) return <Elsewhere view={view} step={step} />;
  return (
    <ContradictionCard contradiction={contradiction}>
      <SettleWays view={view} contradiction={contradiction} />
    </ContradictionCard>
  );
}

export function BriefOf({ story, id }: { story: Story; id: string }): ReactNode {
  const { data, failure } = useCoreQuery('briefs.list', { story: story.id });
  const brief = data?.briefs.find((one) => one.brief.id === id);
  if (!brief) return <FailureNotice failure={failure} />;
  return (
    <div className="panel brief-entry">
      <BriefCard view={brief} language={story.language} />
    </div>
  );
}

function TableStep({ view, step }: Props): ReactNode {
  const found = tableQuestionOf(view.story, step);
  if (!found) return <Elsewhere view={view} step={step} />;
  const gaps = view.blockers.filter(({ kind, table }) => kind === 'unspecified' && table === found.table.id);
  // A table of claims asks its many gaps as one question already.
  return <TableQuestionCard view={view} {...found} others={found.table.ofClaims ? 0 : gaps.length - 1} />;
}

function ItemStep({ step, ...props }: Props): ReactNode {
  const { story, findings } = props.view;
  const item = itemOf(story, step.item);
  const errors = findings.filter((one) => one.severity === 'error' && one.message === step.title);
  if (!item)
    return errors.length > 0 ? (
      <FindingList view={props.view} findings={errors} />
    ) : (
      <Elsewhere view={props.view} step={step} />
    );
  const isExplained = errors.length > 0 || 'options' in item;
  return (
    <>
      {step.blockers.length > 0 && !isExplained && <Notice tone="orange">{step.title}</Notice>}
      <ItemCard item={item} {...props} />
      {step.kind === 'finding' && 'gherkin' in item && (
        <div className="row">
          <Button variant="primary" icon={Pencil} onClick={() => props.onEdit({ scenario: item.id })}>
            Edit the scenario
          </Button>
        </div>
      )}
    </>
  );
}

/** A step, as the cards that the other tabs have for it. */
export function StepCards(props: Props): ReactNode {
  const { view, step, onEdit } = props;
  const { story } = view;
  switch (step.kind) {
    case 'across':
      return <AcrossStep {...props} />;
    case 'stale':
      return (
        <StaleItems
          view={view}
          stale={view.stale.filter(({ item }) => item === step.item)}
          onEdit={(scenario) => onEdit({ scenario })}
        />
      );
    case 'conflict':
    case 'gap':
      return <TableStep {...props} />;
    case 'brief':
      return step.item ? <BriefOf story={story} id={step.item} /> : <Elsewhere view={view} step={step} />;
    case 'clause':
      return <StoryCard view={view} />;
    case 'claim':
      return <ClaimCards view={view} claim={step.item} onEdit={onEdit} />;
    case 'defaults':
      return <SuggestedDefaults story={story} items={ranked(story.questions.filter(isSuggested))} />;
    case 'examples':
      return (
        <WithoutExample
          view={{ ...view, withoutExample: view.withoutExample.filter(({ proposal }) => !proposal) }}
          onWrite={(decision) => onEdit({ decision })}
        />
      );
    case 'scenario':
      return (
        <Notice
          title={step.title}
          actions={
            <>
              <Button onClick={() => goToStory(story.id, 'map')}>Go to the round table</Button>
              <Button variant="primary" onClick={() => onEdit({})}>
                Write a scenario
              </Button>
            </>
          }
        >
          An approval needs at least one.
        </Notice>
      );
    case 'unused':
      return (
        <UnusedPassages view={{ ...view, unused: view.unused.filter(({ text }) => text === step.title) }} />
      );
    default:
      return <ItemStep {...props} />;
  }
}
