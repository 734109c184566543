import { vagueWords } from '../../checks/vague-words';
import { weakOutcome, WEAKNESSES } from '../../checks/weak-oracle';
import { parseScenario, scenarioName } from '../../gherkin/parse-scenario';
import { printSketch, stepsFrom } from '../../gherkin/sketch';
import { BUILT_IN } from '../../story/item';
import { PUT_OFF, type Option } from '../../story/question';
import { capitalised, inSentence, quoted, shortened } from '../../text/plain-text';
import { aboutThem, deedInStep, isSentence, participle, type Deed } from '../grammar';
import { gistOf, gistOfSteps, isDismissed, textsOf, type Subject } from '../subject';
import { choices, outcomeSteps, type Gap, type GapFinder } from './gap';

const LOOKS = /^(?:see|view|read|browse|access|check|track|monitor|preview|review|open)$/;
const SETS_A_STATE =
  /^(?:accept|activate|approve|assign|block|cancel|close|complete|confirm|deactivate|decline|disable|enable|extend|flag|lock|order|pause|pay|publish|refund|reject|renew|reopen|reserve|resolve|resume|return|revoke|sign|suspend|unlock|verify|withdraw)$/;

/** Ways in which such an action could show. They are offers: the owner picks one or says better. */
function outcomesOf(deed: Deed | undefined, who: string): Option[] {
  const { verb = '', thing = 'it' } = deed ?? {};
  const confirmed = { [`${who} sees a message that confirms it`]: 'Shows that it ran, not that it lasted.' };
  const lasting = (outcome: string): Record<string, string> => ({
    [`${who} ${outcome}`]: 'Shows that it lasted.',
    ...confirmed,
  });
  const kinds: [RegExp, Record<string, string>][] = [
    [
      /^(?:create|add|post|upload|import|register|submit|book|schedule|record|save|store|write|enter|rate|request|transfer)$/,
      lasting(`sees ${thing} listed with the details that they gave`),
    ],
    [
      /^(?:delete|remove|hide|archive|unpublish)$/,
      lasting(`no longer sees ${thing}, and still sees the others`),
    ],
    [
      /^(?:edit|update|change|modify|rename|reschedule|move|set|configure|customi[sz]e)$/,
      lasting(`sees the new values when they open ${thing} again`),
    ],
    [
      /^(?:log|sign)$/,
      {
        [`${who} sees their own name on the next page`]: '',
        [`${who} is back on the page that they came from`]: '',
      },
    ],
    [SETS_A_STATE, lasting(`sees ${thing} marked as ${participle(verb)}`)],
    [
      /^(?:search|find|filter)$/,
      {
        [`${who} sees only the exact matches`]: '',
        [`${who} sees partial matches too, the closest first`]: 'Needs a rule for “closest”.',
      },
    ],
    [
      /^(?:export|download|print)$/,
      {
        [`${who} gets a file with every field of ${thing}`]: '',
        [`${who} gets a link to the file by email`]: 'Suits large files.',
      },
    ],
    [
      LOOKS,
      {
        [`${who} sees every field of ${thing}`]: 'Name the fields in your own words to make it exact.',
        [`${who} sees a summary of ${thing} that opens the details`]: '',
      },
    ],
    [
      /^(?:send|email|share|invite|notify|contact|message)$/,
      { 'The recipient gets a message that names the sender': 'Shows that it arrived.', ...confirmed },
    ],
  ];
  const fitting = kinds.find(
    ([verbs]) => verbs.test(verb) && (thing !== 'it' || /search|filter|log/.test(verb)),
  );
  return choices(fitting?.[1] ?? lasting('finds what they did on their next visit'));
}

/** An outcome in the draft's own words: a plain rule, or a benefit that is a state of the product. */
function ownOutcome({ rules, clause }: Subject): Option[] {
  const benefit = /^(?:I|we|others|people)\b/i.test(clause.benefit ?? 'I')
    ? []
    : [aboutThem(clause.benefit ?? '')];
  const isOutcome = (text: string): boolean =>
    isSentence(text) &&
    !/\b(?:can|cannot|may|must|should|only|if|when|not|after|before)\b|\d|^get /i.test(text) &&
    /\b(?:sees?|receives?|shows?|appears?|visible|notified|sent|shown|displayed|listed)\b/.test(text) &&
    vagueWords(text).length === 0;
  const text = [...rules.map((rule) => rule.text), ...benefit].find(isOutcome);
  return text ? [{ text: capitalised(inSentence(text)), consequence: 'From the draft.' }] : [];
}

export const firstExample: GapFinder = (subject) => {
  const { scenarios, story, clause, reading, who, deeds } = subject;
  const [deed] = deeds;
  const gap = {
    topic: 'first example',
    certain: true,
    filled: scenarios.length + story.tables.length > 0,
    why: 'The story has no example yet, so nothing tells a finished product from an unfinished one.',
  };
  const looksAt =
    deed &&
    /^(?:see|view)$/.test(deed.verb) &&
    (deed.thing === 'it' ? `looks up ${deed.rest}` : `opens ${deed.thing}`);
  const action = looksAt ? `${who} ${looksAt}` : subject.action;
  if (!reading.english || !action) {
    return {
      ...gap,
      text: `What is one real example of ${clause.capability ? quoted(clause.capability.replace(/^to (?:be able to )?/, '')) : 'this'}?`,
      options: [PUT_OFF.owner, PUT_OFF.draftedByDeveloper],
      countsAsAnswer: 'A Given, a When and a Then, with real values.',
      settle: (answer) => (isSentence(answer) ? { statement: { list: 'claims', text: answer } } : {}),
    };
  }
  return {
    ...gap,
    text: `When ${shortened(action, 120)}, ${LOOKS.test(deed?.verb ?? '') ? 'what exactly do they see' : 'what shows that it worked'}?`,
    options: [...ownOutcome(subject), ...outcomesOf(deed, who)],
    countsAsAnswer: 'Something that they can see or measure, or a whole Given, When, Then.',
    settle(answer) {
      const then = outcomeSteps(isSentence(answer) ? answer : `${who} sees ${inSentence(answer)}`);
      return {
        scenario: { name: capitalised(action), steps: stepsFrom({ when: [action], then }) },
      };
    },
  };
};

/** What a When step does. For "I renew it", the story's own want knows what "it" is. */
function deedOf(action: string, deeds: Deed[]): Deed | undefined {
  const own = deedInStep(action);
  return own?.thing === 'it' ? (deeds.find(({ verb }) => verb === own.verb) ?? own) : (own ?? deeds[0]);
}

export const weakOutcomes: GapFinder = (subject) =>
  subject.scenarios.flatMap((sketch): Gap | [] => {
    const { story, who, deeds } = subject;

    const card = story.scenarios.find(({ id }) => id === sketch.about);
    const gherkin = card?.gherkin ?? printSketch(sketch, 'en');
    const steps = parseScenario(gherkin, 'en').scenario?.steps ?? [];
    const weak = weakOutcome(steps);
    const outcomes = textsOf(sketch, 'then');
    const [action] = textsOf(sketch, 'when').slice(-1);
    if (outcomes.length > 0 ? !weak : !action) return [];
    // Asking about its own proposals would never end.
    if (card?.origin.kind === 'proposed' && (card.state === 'proposed' || card.origin.reviewer === BUILT_IN))
      return [];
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
        : outcomesOf(deedOf(action ?? '', deeds), actor);
    return {
      topic: `outcome: ${gistOf(`${action} ${outcomes[0] ?? ''}`).slice(0, 100)}`,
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
        sketch.about
          ? {
              tighten: {
                scenario: sketch.about,
                outcome: isSentence(answer) ? inSentence(answer) : `${actor} sees ${inSentence(answer)}`,
              },
            }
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
