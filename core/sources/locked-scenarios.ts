import { scenarioIdsIn } from '../../shared/gherkin/id-tags';
import { tagsOf } from '../../shared/gherkin/walk';
import { BUDGET } from '../../shared/sources/limits';
import type { Source, SourceExcerpt } from '../../shared/sources/source';
import type { Story } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { storiesNamedBy } from '../gate/feature-file';
import { lockStateOf } from '../gate/lock-state';
import { readStories } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { ranked, subjectOf } from './rank';
import { blockIn, suiteOf } from './suite';

/** Other stories' locked scenarios, with their Backgrounds: the closest, and those of the stories that this one needs. */
export async function lockedScenarios(
  workspace: Workspace,
  story: Story,
  notes: string[],
): Promise<Source[]> {
  const all = (await suiteOf(workspace)).flatMap((home) => {
    const [owner] = storiesNamedBy(home);
    return owner && owner !== story.id ? home.scenarios.map((placed) => ({ ...placed, home, owner })) : [];
  });
  const wordsOf = ({ feature, rule, scenario }: (typeof all)[number]): string =>
    [feature.name, rule?.name, scenario.name, ...scenario.steps.map(({ text }) => text)].join('\n');
  const close = ranked(all, wordsOf, subjectOf(story));
  const isNeeded = ({ owner }: { owner: string }): boolean => story.dependsOn.includes(owner);
  const related = [
    ...new Set([...close.filter(isNeeded), ...close.slice(0, 5), ...all.filter(isNeeded), ...close]),
  ];

  const sources = new Map<string, Source>();
  let room = BUDGET.scenarios;
  for (const [at, { home, owner, feature, rule, scenario, backgrounds }] of related.entries()) {
    const [id] = scenarioIdsIn(tagsOf(scenario));
    const [other] = readStories(workspace, [owner]).stories;
    const lock = other && lockStateOf(workspace, other);
    if (lock?.stage === 'drifted') notes.push(`${home.file} differs from its lock, so it is left out.`);
    if (!lock || !['locked', 'approved'].includes(lock.stage) || !id || !lock.scenarios.includes(id))
      continue;
    const source = sources.get(home.file) ?? {
      kind: 'scenario',
      file: home.file,
      name: feature.name,
      excerpts: [],
    };
    const added: SourceExcerpt[] = [
      ...backgrounds.map((background) => ({ ...blockIn(home, background), story: owner })),
      {
        ...blockIn(home, scenario),
        heading: rule && `${rule.keyword}: ${rule.name}`,
        story: owner,
        scenario: id,
      },
    ].filter(({ line }) => !source.excerpts.some((sent) => sent.line === line));
    const size = added.reduce((sum, { text }) => sum + text.length, 0);
    if (size > BUDGET.scenarios / 2) {
      notes.push(`The locked scenario at ${home.file}:${scenario.location.line} is too long to send.`);
      continue;
    }
    if ((room -= size) < 0) {
      notes.push(`No room was left for ${plural(related.length - at, 'less related scenario')}.`);
      break;
    }
    source.excerpts = [...source.excerpts, ...added].sort((a, b) => a.line - b.line);
    source.cut = source.excerpts.filter((excerpt) => excerpt.scenario).length < home.scenarios.length;
    sources.set(home.file, source);
  }
  return [...sources.values()];
}
