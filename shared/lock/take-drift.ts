import type { Rule } from '@cucumber/messages';
import { writtenBy } from '../story/apply-edit';
import type { Stamp } from '../story/item';
import { itemsOf, type Story } from '../story/story';
import type { Terms } from './approval';
import { isSame, meaningOf, plainProse } from './canonical';
import { tagsOf, type Placed } from './feature';
import { featureProse } from './feature-prose';
import { freeTags } from './free-tags';
import { scenarioIdsIn, scenarioTag, storyTag } from './id-tags';
import { pairScenarios } from './pair-scenarios';
import { asTags, placeScenarios } from './place-scenarios';
import type { GateSettings } from './settings';
import { readBlock } from './write/block';
import type { FeatureSource } from './write/feature-source';
import { gherkinOf, surroundingsOf } from './write/take-from-feature';

/** A scenario's own meaning, apart from what it inherits. */
function ownMeaning({ feature, scenario }: Placed, ignored: string[]): unknown {
  return meaningOf({ feature: { ...feature, tags: [] }, scenario, backgrounds: [] }, ignored);
}

function meaningOfBlock(gherkin: string | undefined, language: string): string[] | undefined {
  return gherkin
    ? readBlock(gherkin, language).units.flatMap(({ kind, key }) => (key ? kind + key : []))
    : undefined;
}

/**
 * Copies into `story` whatever a feature file says otherwise than its approval.
 * Where the file is as approved, the story keeps its own words, which may have run ahead.
 */
export function takeDrift(
  story: Story,
  locked: Terms,
  source: FeatureSource,
  gate: GateSettings,
  stamp: Stamp,
): void {
  const { snapshot, file } = locked;
  const { feature } = source;
  const { paired, copies, strangers } = pairScenarios(snapshot.scenarios, source.scenarios);
  const approvedText = placeScenarios(snapshot).byId;
  const unapproved = (tags: string[], approved: string[]): string[] =>
    tags.filter((tag) => !approved.includes(tag));
  const cited = (line: number): Story['claims'][number]['origin'] => ({
    kind: 'cited',
    file,
    line,
    quote: source.line(line).trim(),
  });
  const frame = { rules: [], ...story.frame };
  const isAsApproved = (now?: string, was?: string): boolean =>
    isSame(meaningOfBlock(now, feature.language), meaningOfBlock(was, snapshot.language));

  story.language = feature.language;
  if (feature.name !== snapshot.title) story.title = feature.name;
  const top = surroundingsOf(source, feature, [
    storyTag(story.id),
    ...unapproved(gate.runnerTags, asTags(snapshot.tags)),
  ]);
  if (!isSame([...top.tags].sort(), [...snapshot.tags].sort())) story.tags = top.tags;
  if (!isAsApproved(top.background, snapshot.frame.background)) frame.background = top.background;
  const isRedescribed = plainProse(feature.description) !== plainProse(featureProse(snapshot).join('\n'));
  if (snapshot.adopted && snapshot.deferred.length === 0 && isRedescribed)
    frame.description = top.description;

  const claims = new Map<Rule | undefined, string>();
  for (const rule of source.rules) {
    const free = snapshot.claims.filter(({ id }) => ![...claims.values()].includes(id));
    const named = free.filter(({ text }) => text === rule.name);
    const holds = ({ id }: { id: string }): boolean =>
      snapshot.scenarios.some((one) => one.claim === id && paired.get(one.id)?.rule === rule);
    const wasRenamed = free.filter(({ text }) => !source.rules.some(({ name }) => name === text));
    const approved = named.find(holds) ?? named[0] ?? wasRenamed.find(holds);
    let claim = story.claims.find(({ id, text }) => (approved ? id === approved.id : text === rule.name));
    if (!claim)
      story.claims.push(
        (claim = { ...writtenBy(stamp), origin: cited(rule.location.line), text: rule.name }),
      );
    if (approved?.text !== rule.name) Object.assign(claim, { text: rule.name, state: 'accepted' });
    const { id } = claim;
    claims.set(rule, id);
    const was = snapshot.frame.rules.find((one) => one.claim === id);
    const now = surroundingsOf(source, rule, unapproved(gate.runnerTags, asTags(was?.tags ?? [])));
    const isKept =
      isSame([...now.tags].sort(), [...(was?.tags ?? [])].sort()) &&
      isAsApproved(now.background, was?.background);
    if (!isKept) frame.rules = [...frame.rules.filter((one) => one.claim !== id), { claim: id, ...now }];
  }
  if (story.frame ?? frame.background ?? frame.rules[0]) story.frame = frame;

  for (const entry of snapshot.scenarios) {
    const [was, now] = [approvedText.get(entry.id), paired.get(entry.id)];
    let item = story.scenarios.find(({ id }) => id === entry.id);
    if (!now) {
      if (item)
        Object.assign(item, { state: 'rejected', decided: { ...stamp, why: `Removed from ${file}` } });
      continue;
    }
    if (!item)
      story.scenarios.push(
        (item = { ...writtenBy(stamp), id: entry.id, claim: entry.claim, gherkin: entry.gherkin }),
      );
    if (source.rules.length > 0 && claims.get(now.rule) !== entry.claim) item.claim = claims.get(now.rule);
    const free = freeTags(story.id, entry, gate);
    if (was && feature.language === snapshot.language && isSame(ownMeaning(was, free), ownMeaning(now, free)))
      continue;
    const gherkin = gherkinOf(source, now.scenario, unapproved(free, tagsOf(was?.scenario)));
    // Words that the owner had written meanwhile stay in the story, as a proposal.
    if (![entry.gherkin, gherkin].includes(item.gherkin.trimEnd()))
      story.scenarios.push({
        ...item,
        id: writtenBy(stamp).id,
        state: 'proposed',
        revises: item.id,
        decided: undefined,
      });
    Object.assign(item, {
      gherkin,
      state: 'accepted',
      origin: cited(now.scenario.location.line),
      doingNothing: undefined,
    });
  }

  for (const { rule, scenario } of [...copies.map(({ placed }) => placed), ...strangers]) {
    const ids = scenarioIdsIn(tagsOf(scenario));
    const gherkin = gherkinOf(source, scenario, [...ids.map(scenarioTag), ...gate.runnerTags]);
    const isNew = ({ id }: { id: string }): boolean => !snapshot.scenarios.some((entry) => entry.id === id);
    const known = story.scenarios
      .filter(isNew)
      .find((item) => ids.includes(item.id) || item.gherkin === gherkin);
    const id = ids.find((one) => !itemsOf(story).some((item) => item.id === one));
    const taken = {
      state: 'accepted' as const,
      origin: cited(scenario.location.line),
      claim: claims.get(rule),
      gherkin,
    };
    if (known) Object.assign(known, taken);
    else story.scenarios.push({ ...writtenBy(stamp), ...(id && { id }), ...taken });
  }
}
