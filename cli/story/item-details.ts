import { FATE_WORDS, unsentAmendments, type Fates } from '../../shared/story/amendments';
import { textOf } from '../../shared/story/describe-item';
import { CLOSING_NAMES, isSuggested, isWaiting, type Question } from '../../shared/story/question';
import { sideOf } from '../../shared/story/sides';
import { itemsOf, type Story, type StoryItem } from '../../shared/story/story';
import { placeOfWords, supportingWords, type SupportingWords } from '../../shared/story/supporting-words';
import { changeLines, tableChanges } from '../../shared/tables/table-changes';

export function quotationLine(words: SupportingWords): string {
  return `“${words.quote}” (${placeOfWords(words)})`;
}

export function questionState(question: Question): string {
  if (question.resolution) return question.resolution.source?.kind === 'cited' ? 'cited' : 'settled';
  return isWaiting(question) ? 'waiting' : isSuggested(question) ? 'default' : 'open';
}

function questionDetails(story: Story, question: Question, fates: Fates): string[] {
  const { options, recommended, resolution, says, contradicts = [], affects = [] } = question;
  const bearing = affects.filter(({ proposal }) => proposal ?? sideOf(question) !== 'given-up');
  const affected = bearing.flatMap(({ story: other, scenario, name, gherkin, proposal }) => [
    proposal
      ? `An amendment of “${name ?? scenario}” ${FATE_WORDS[fates[proposal] ?? 'proposed']} in ${other}, as ${proposal}.`
      : `Would change the locked scenario “${name ?? scenario}” of ${other}${gherkin ? ', to:' : '.'}`,
    ...(gherkin && !proposal ? gherkin.split('\n').map((line) => `  ${line}`) : []),
  ]);
  if (unsentAmendments(question).length > 0)
    affected.push(`“amigos refine ${story.id} --amend ${question.id}” proposes that there.`);
  if (resolution?.source?.kind === 'cited') {
    const { text, source } = resolution;
    return [...(text === source.quote ? [] : [text]), quotationLine(source)];
  }
  if (resolution)
    return [`${CLOSING_NAMES[resolution.kind]} by ${resolution.by}: ${resolution.text}`, ...affected];
  if (question.state === 'rejected') return [];
  return [
    ...(says && contradicts.length > 0 ? [`This story says: “${says}”`] : []),
    ...contradicts.map((words) => `A source says: ${quotationLine(words)}`),
    ...affected,
    ...options.map(
      ({ text }, at) =>
        `${at + 1}. ${text}${recommended?.option === at ? `  (recommended: ${recommended.why})` : ''}`,
    ),
  ];
}

/** What a person needs beneath an item's own line, to decide it. */
export function itemDetails(story: Story, item: StoryItem, fates: Fates = {}): string[] {
  if ('options' in item) return questionDetails(story, item, fates);
  if (item.state !== 'proposed') return [];
  if (item.retires) return [`Accepting it retires ${item.retires}.`];
  const older = item.revises ? itemsOf(story).find(({ id }) => id === item.revises) : undefined;
  const changes = older && 'rules' in older && 'rules' in item ? tableChanges(older, item) : undefined;
  return [
    ...(older ? [`In place of ${older.id}: ${textOf(older, story.language)}`] : []),
    ...changeLines(changes),
    ...('text' in item
      ? supportingWords(item, story.draft).map((words) => `Rests on ${quotationLine(words)}`)
      : []),
  ];
}
