import { capitalised, quoted, shortened } from '../checks/plain-text';
import { weakOutcome, WEAKNESSES } from '../checks/weak-oracle';
import { parseScenario, scenarioName } from '../gherkin/parse-scenario';
import type { Option } from '../story/question';
import { choices, type Gap, type GapFinder } from './gap';
import { deedInStep, inSentence, isSentence, participle, type Deed } from './grammar';
import { printSketch, stepsFrom } from './sketch';
import { gistOf, gistOfSteps, isDismissed, textsOf, type Subject } from './subject';

/** Ways in which such an action could show. They are offers: the owner picks one or says better. */
function outcomesOf(deed: Deed | undefined, who: string): Option[] {
  const confirmation = {
    [`${who} sees a message that confirms it`]: 'Shows that it ran, not that it lasted.',
  };
  if (!deed || deed.thing === 'it')
    return choices({
      [`${who} sees the new state when they come back`]: 'Shows that it lasted.',
      ...confirmation,
    });
  const { verb, thing } = deed;
  const kinds: [RegExp, Record<string, string>][] = [
    [
      /^(?:create|add|post|upload|import|register|submit|book|schedule|record|save|store|write|enter)$/,
      {
        [`${who} sees ${thing} listed with the details that they gave`]: 'Shows that it was kept.',
        ...confirmation,
      },
    ],
    [
      /^(?:delete|remove|hide|archive|unpublish)$/,
      {
        [`${who} no longer sees ${thing}, and still sees the others`]: 'Shows that only this one went.',
        ...confirmation,
      },
    ],
    [
      /^(?:edit|update|change|modify|rename|set|configure|customi[sz]e)$/,
      {
        [`${who} sees the new values when they open ${thing} again`]: 'Shows that the change lasted.',
        ...confirmation,
      },
    ],
    [
      /^(?:search|find|filter)$/,
      {
        [`${who} sees every exact match, and nothing else`]: '',
        [`${who} sees partial matches too, the closest first`]: 'Needs a rule for “closest”.',
      },
    ],
    [
      /^(?:export|download|print|generate)$/,
      {
        [`${who} gets a file with everything that the screen shows`]: '',
        [`${who} gets a link to the file by email`]: 'Suits large files.',
      },
    ],
    [
      /^(?:see|view|read|browse|list|access|check|track|monitor|preview|review|get|receive)$/,
      {
        [`${who} sees every detail of ${thing}`]: 'Name the details in your own words to make it exact.',
        [`${who} sees a summary of ${thing} that opens the details`]: '',
      },
    ],
    [
      /^(?:send|email|share|invite|notify|contact|message)$/,
      { 'The recipient gets a message that names the sender': 'Shows that it arrived.', ...confirmation },
    ],
  ];
  return choices(
    kinds.find(([verbs]) => verbs.test(verb))?.[1] ?? {
      [`${who} sees ${thing} marked as ${participle(verb)}`]: 'Shows that it lasted.',
      ...confirmation,
    },
  );
}

export const firstExample: GapFinder = ({ scenarios, story, clause, reading, who, action, deeds, rules }) => {
  const about = reading.english && clause.capability ? (action ?? `${who} gets what they want`) : undefined;
  return {
    topic: 'first example',
    certain: true,
    filled: scenarios.length + story.tables.length > 0,
    text:
      action && about
        ? `When ${shortened(action, 120)}, what shows that it worked?`
        : `What is one real example of ${clause.capability ? quoted(clause.capability) : 'this'}?`,
    why: 'The story has no example yet, so nothing tells a finished product from an unfinished one.',
    options:
      action && about
        ? [
            ...rules
              .filter(
                ({ text }) => !/\b(?:can|may|must|should|only|if|when|not)\b/i.test(text) && isSentence(text),
              )
              .slice(0, 1)
              .map(({ text }) => ({ text })),
            ...outcomesOf(deeds[0], who),
          ]
        : [],
    countsAsAnswer:
      action && about
        ? 'Something that they can see or measure, or a whole Given, When, Then.'
        : 'A Given, a When and a Then, with real values.',
    settle: (answer) =>
      action && about && isSentence(answer)
        ? {
            scenario: {
              name: capitalised(shortened(action, 68)),
              steps: stepsFrom({ when: [action], then: inSentence(answer).split(', and ') }),
            },
          }
        : {},
  };
};

export const weakOutcomes: GapFinder = (subject) =>
  subject.scenarios.flatMap((sketch): Gap | [] => {
    const { story, who, deeds } = subject;
    const gist = gistOfSteps(sketch.steps);
    const card = story.scenarios.find(({ id }) => id === sketch.about);
    const gherkin = card?.gherkin ?? printSketch(sketch, 'en');
    const steps = parseScenario(gherkin, 'en').scenario?.steps ?? [];
    const weak = weakOutcome(steps);
    const outcomes = textsOf(sketch, 'then');
    const [action] = textsOf(sketch, 'when').slice(-1);
    if (outcomes.length > 0 ? !weak : !action) return [];
    if (card?.origin.kind === 'proposed' && card.state === 'proposed') return [];
    if (isDismissed(subject, { check: 'weak-oracle', cause: outcomes.join('\n') }, sketch.about)) return [];
    const actor = /^I\b/.test(action ?? '')
      ? who
      : (/^(?:the|an?) \w+(?= \w+s\b)/.exec(action ?? '')?.[0].replace(/^an? /, 'the ') ?? who);
    const options =
      weak?.weakness === 'absence'
        ? choices({
            [`${actor} sees a message that gives the reason`]: 'Shows that the product noticed.',
            'The attempt is recorded with its reason': 'For when nobody is watching.',
          })
        : outcomesOf(deedInStep(action ?? '') ?? deeds[0], actor);
    return {
      topic: `outcome: ${gistOf(`${action} ${outcomes[0] ?? ''}`).slice(0, 100) || gist}`,
      certain: true,
      about: sketch.about,
      text: action
        ? `When ${shortened(action, 120)}, what shows that the product did its part?`
        : `What exactly is to be seen in ${quoted(scenarioName(gherkin))}?`,
      why: weak
        ? `${quoted(weak.step.text)} ${WEAKNESSES[weak.weakness].reason}.`
        : 'This scenario has no outcome, so it checks nothing.',
      options,
      countsAsAnswer: 'A value, a state or a message that somebody can see.',
      settle: (answer) =>
        sketch.about && isSentence(answer)
          ? { tighten: { scenario: sketch.about, outcome: inSentence(answer) } }
          : {},
    };
  });

/** Two scenarios of this story with one state and action, and outcomes that have nothing in common. */
export const rivalOutcomes: GapFinder = ({ scenarios }: Subject) => {
  const seen = new Map<string, string[]>();
  return scenarios.flatMap((sketch): Gap | [] => {
    const before = sketch.steps.filter(({ phase }) => phase !== 'then');
    const situation = gistOfSteps(before);
    const [outcomes, earlier] = [textsOf(sketch, 'then'), seen.get(situation)];
    seen.set(situation, earlier ?? outcomes);
    const shape = (text = ''): string =>
      gistOf(
        text
          .replace(/"[^"]*"|\d+(?:[.,]\d+)*|\bnot\b/g, '')
          .replace(/\b(?:accepted|approved|refused|rejected|declined|denied|allowed)\b/, ''),
      );
    const own = outcomes.find(
      (text) =>
        !earlier?.includes(text) &&
        earlier?.some((other) => shape(other) === shape(text) && !outcomes.includes(other)),
    );
    const rival = earlier?.find((other) => shape(other) === shape(own));
    if (!own || !rival || before.length === 0 || before.some(({ text }) => /:$|<.+>/.test(text))) return [];
    return {
      topic: `rival outcomes: ${situation.replaceAll('\n', ' ').slice(0, 100)}`,
      certain: true,
      about: sketch.about,
      text: `When ${shortened(before.at(-1)?.text ?? '', 120)}, which holds: ${quoted(rival)} or ${quoted(own)}?`,
      why: 'Two scenarios have the same state and action, and expect different things.',
      options: [rival, own].map((text) => ({
        text: capitalised(text),
        consequence: 'Reject the other scenario.',
      })),
      countsAsAnswer: 'One of the two, or the Given that tells them apart.',
      settle: () => ({}),
    };
  });
};
