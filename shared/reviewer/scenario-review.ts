import { weakOutcome, WEAKNESSES } from '../checks/weak-oracle';
import { keywordsFor, LANGUAGES } from '../gherkin/keywords';
import { parseScenario, scenarioName } from '../gherkin/parse-scenario';
import { byPhase } from '../gherkin/phases';
import { nameOf, printSketch, type Sketch } from '../gherkin/sketch';
import type { Review } from '../personas/review';
import { notRejected } from '../story/item';
import type { Story } from '../story/story';
import { quoted } from '../text/plain-text';
import { sharedStems, stemsOf } from '../text/words';

export type Offer = Omit<Review['scenarios'][number], 'gherkin'> & { sketch: Sketch };

// A word that this many claims have tells none of them apart.
const COMMON = 50;

/** Finds the claim that shares most of its words with a scenario, if one clearly does. */
export function claimFinder(story: Story): (sketch: Sketch) => string | undefined {
  const claims = notRejected(story.claims).map(({ id, text }) => ({ id, own: stemsOf(text) }));
  const byStem = new Map<string, typeof claims>();
  for (const claim of claims)
    for (const stem of claim.own) if (!byStem.get(stem)?.push(claim)) byStem.set(stem, [claim]);
  return ({ name, steps }) => {
    const words = stemsOf([name, ...steps.map(({ text }) => text)].join(' '));
    const having = [...words].map((stem) => byStem.get(stem) ?? []).filter(({ length }) => length < COMMON);
    const [best, second] = [...new Set(having.flat())]
      .map(({ id, own }) => {
        const shared = sharedStems(own, words);
        return { id, share: shared < 2 ? 0 : shared / own.size };
      })
      .sort((a, b) => b.share - a.share);
    return best && best.share >= 0.5 && best.share > (second?.share ?? 0) ? best.id : undefined;
  };
}

/** The offers as Gherkin, each under a name of its own, less the proposals that the story has word for word. */
export function newScenarios(offers: Offer[], story: Story, language: string): Review['scenarios'] {
  const body = (gherkin: string): string =>
    gherkin
      .replace(/^[^]*?:.*/, '')
      .replace(/\s+/g, ' ')
      .trim();
  const known = new Set(story.scenarios.map(({ gherkin }) => body(gherkin)));
  const names = new Set(notRejected(story.scenarios).map(({ gherkin }) => scenarioName(gherkin)));
  return offers.flatMap(({ sketch, ...offer }) => {
    const steps = body(printSketch(sketch, language));
    if (known.has(steps) && !offer.read) return [];
    known.add(steps);
    return { ...offer, gherkin: printSketch({ ...sketch, name: nameOf(sketch, names) }, language) };
  });
}

/** The scenario with an outcome in place of its weak one. An absence stays, since the new outcome is what gives it meaning. */
export function tightened(gherkin: string, outcome: string, language: string): string | undefined {
  const steps = parseScenario(gherkin, language).scenario?.steps ?? [];
  const weak = weakOutcome(steps);
  const last = steps.at(-1);
  if (!weak || !last || last.dataTable || last.docString || !LANGUAGES.has(language)) return undefined;
  const lines = gherkin.split('\n');
  // The parser saw a Feature line in front.
  const at = weak.step.location.line - 2;
  const indent = /^\s*/.exec(lines[at] ?? '')?.[0] ?? '';
  const added = `${indent}${keywordsFor(language, 'then')[0]}${outcome}`;
  lines.splice(
    at,
    1,
    added,
    ...(weak.weakness === 'absence' ? [`${indent}${keywordsFor(language, 'and')[0]}${weak.step.text}`] : []),
  );
  return lines.join('\n');
}

/** Whether a product that does nothing would pass an English scenario. */
export function doingNothing(gherkin: string): { passes: boolean; why: string } | undefined {
  const steps = parseScenario(gherkin, 'en').scenario?.steps;
  if (!steps) return undefined;
  const { then } = byPhase(steps);
  if (then.length === 0) return { passes: true, why: 'It has no outcome to fail on.' };
  const weak = weakOutcome(steps);
  if (weak) return { passes: true, why: `${quoted(weak.step.text)} ${WEAKNESSES[weak.weakness].reason}.` };
  const before = steps.filter((step) => !then.includes(step));
  const telling =
    then.find((step) => !weakOutcome([...before, { ...step, keywordType: then[0]?.keywordType }])) ?? then[0];
  return { passes: false, why: `${quoted(telling?.text ?? '')} needs the product to act.` };
}
