import type { Rule } from '@cucumber/messages';
import { scenarioIdsIn, scenarioTag, storyTag } from '../gherkin/id-tags';
import { tagsOf, type Placed } from '../gherkin/walk';
import { writtenBy, type Stamp } from '../story/item';
import { itemsOf, type Story } from '../story/story';
import type { Snapshot, Terms } from './approval';
import { isSame, meaningOf } from './canonical';
import { featureProse } from './feature-prose';
import { freeTags } from './free-tags';
import { pairScenarios } from './pair-scenarios';
import { asTags, placeScenarios } from './place-scenarios';
import { goneRules } from './prose-changes';
import { pairRules, wordsOf } from './rule-headings';
import type { GateSettings } from './settings';
import { wordingOf } from './wording';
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

/** An adopted story's own part of a description, if the lines that the export adds to it are still whole. */
function ownDescription(
  story: Story,
  { deferred }: Snapshot,
  description = '',
): { own?: string } | undefined {
  const proseWith = (own?: string): string[] =>
    featureProse({ ...wordingOf({ ...story, frame: { rules: [], description: own } }, []), deferred });
  const lines = description.split('\n');
  const added = wordsOf(proseWith().join('\n'));
  const end = added
    ? lines.findLastIndex((_line, at) => wordsOf(lines.slice(at).join('\n')) === added)
    : lines.length;
  const own = lines.slice(0, end).join('\n').trimEnd() || undefined;
  return wordsOf(proseWith(own).join('\n')) === wordsOf(description) ? { own } : undefined;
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
  const isRedescribed = wordsOf(feature.description) !== wordsOf(featureProse(snapshot).join('\n'));
  const described = snapshot.adopted && isRedescribed && ownDescription(story, snapshot, top.description);
  if (described) frame.description = described.own;

  const { headings, named } = pairRules(snapshot, source, paired);
  const claims = new Map<Rule | undefined, string>();
  for (const heading of headings) {
    const { rule, name, line } = heading;
    const approved = snapshot.claims.find(({ id }) => named.get(id) === heading);
    // Any other comment is just a comment.
    if (!approved && !rule) continue;
    let claim = story.claims.find(({ id, text }) => (approved ? id === approved.id : text === name));
    if (!claim) story.claims.push((claim = { ...writtenBy(stamp), origin: cited(line), text: name }));
    if (!approved || wordsOf(approved.text) !== wordsOf(name))
      Object.assign(claim, { text: name, state: 'accepted' });
    if (!rule) continue;
    const { id } = claim;
    claims.set(rule, id);
    const was = snapshot.frame.rules.find((one) => one.claim === id);
    const now = surroundingsOf(source, rule, unapproved(gate.runnerTags, asTags(was?.tags ?? [])));
    const isKept =
      isSame([...now.tags].sort(), [...(was?.tags ?? [])].sort()) &&
      wordsOf(now.description) === wordsOf(was?.description) &&
      isAsApproved(now.background, was?.background);
    if (!isKept) frame.rules = [...frame.rules.filter((one) => one.claim !== id), { claim: id, ...now }];
  }
  if (story.frame ?? frame.description ?? frame.background ?? frame.rules[0]) story.frame = frame;
  const removal = { state: 'rejected', decided: { ...stamp, why: `Removed from ${file}` } };
  const gone = goneRules(snapshot, { headings, named }).map(({ id }) => id);
  for (const claim of story.claims.filter(({ id }) => gone.includes(id))) Object.assign(claim, removal);

  for (const entry of snapshot.scenarios) {
    const [was, now] = [approvedText.get(entry.id), paired.get(entry.id)];
    let item = story.scenarios.find(({ id }) => id === entry.id);
    if (!item)
      story.scenarios.push(
        (item = { ...writtenBy(stamp), id: entry.id, claim: entry.claim, gherkin: entry.gherkin }),
      );
    if (!now) {
      Object.assign(item, removal);
      continue;
    }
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
