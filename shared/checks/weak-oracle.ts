import type { Step } from '@cucumber/messages';
import { byPhase } from '../gherkin/phases';
import { anyOf, sharedStems, stem, stemsOf, wordSet } from '../text/words';

/** Why an outcome could hold although the product is wrong. */
export type Weakness = 'no-error' | 'exists' | 'vague' | 'absence';

const LONGEST_STEP = 400;
// Stands for a quoted text, a placeholder or a number.
const VALUE = '§';

const TROUBLE =
  '(?:errors?|exceptions?|warnings?|failures?|problems?|issues?|crash(?:es)?|faults?|side[ -]effects?|regressions?|bugs?|hitch|complaints?|incidents?)';
const NO_ERROR = anyOf(`
  (?:no|not|never|without|free of)(?: [a-z]+){0,4} ${TROUBLE}(?!.*§);
  ${TROUBLE}(?: [a-z]+){0,2} (?:not|never)(?!.*§); error-free;
  (?:not|never) (?:be )?(?:crash|fail|throw|raise|break|hang|freeze|panic|blow up|complain)(?:e?s|ed)?$;
  nothing (?:[a-z]+ ){0,2}(?:breaks?|fails?|crash(?:es)?|wrong|bad|thrown|raised|broken)`);

const EXISTS = anyOf(`
  not (?:be )?(?:null|nil|none|undefined|empty|blank|missing|nan); non-?(?:null|empty);
  (?:is|are|be) (?:defined|truthy|present|populated|filled in|set|returned|well-formed|valid (?:json|xml|html|csv)|an? (?:\\w+ )?(?:number|integer|string|list|array|object|boolean))$;
  (?:id|value|field|result|response|output|property|attribute|key) (?:should |must )?exists?$; (?:length|size|count) .*at least one$;
  (?:at least one|one or more|some)(?: [a-z]+){1,3}$; (?:greater|more) than zero(?: [a-z]+)?$;
  (?:has|have|contains?|returns?|gets?|receives?) (?:an? |the |some )?(?:value|data|contents?|something|results?|response|output|items|entries|elements|rows|records|id|body)$`);

const MANNER = anyOf(
  `
  (?:correctly|properly|appropriately|accordingly|gracefully|normally|smoothly|suitably|adequately|accurately|reliably|
  seamlessly|nicely|efficiently|sensibly|quickly|promptly|(?<!\\b(?:the|a|my|their|no|late|as) )(?:fast|fine|well)(?=$| (?:on|in|for|with|enough|again))|as (?:it|they) should|as before|
  (?<!(?:marked|shown|flagged|listed|shows|labelled) )as (?:expected|intended|designed|usual|normal|specified|required|needed|appropriate|planned|desired|described|documented|agreed)|
  in a timely (?:manner|fashion))(?!.*§)(?! as)`.replace(/\|\s+/g, '|'),
);

const PRAISE =
  '(?:correct|proper|appropriate|right|expected|relevant|suitable|necessary|reasonable|sensible|good|acceptable|adequate|desired|meaningful|useful|helpful)';
const VERDICT = anyOf(`
  (?:is|are|be|looks?|seems?|feels?|remains?|stays?) (?:still |all |very )?(?:${PRAISE}|ok|okay|valid|successful|a success|accurate|consistent|stable|usable|intuitive|responsive|user-friendly|satisfactory|satisfied|happy|better|improved|secure)$;
  (?<!the § )${PRAISE}(?: [a-z]+){1,3}(?: (?:is|are|should be|will be) [a-z]+)?$;
  makes? sense; in order$; in an? (?:${PRAISE}|consistent|valid|stable|clean) (?:state|way|manner); takes? effect;
  some (?:kind|sort|form) of; somehow; either .* or (?:fails?|not); (?:might|probably|possibly|hopefully|ideally); may (?:get|receive|see|appear|be shown);
  ^(?:todo|tbd|\\.{3}|\\?+); (?:mock|stub|spy|method|function|handler|callback) (?:is|was|should be|has been|gets) (?:called|invoked)$; (?:matches|match|meets?) (?:the |all |my )?(?:expectations?|requirements?|spec(?:ification)?)$`);

const EMPTY_PREDICATE = anyOf(`
  (?<!longer |not )(?:works?|working|functions?|behaves?|succeeds?|responds?|loads?|renders?|happens?)(?: successfully)?$;
  (?:is|are|be|gets?|been) (?:successfully )?(?:handled|processed|performed|executed|done|dealt with|taken care of|carried out)(?: successfully)?$;
  (?:runs?|completes?|completed|finish(?:es|ed)?|exits?|executes?|ends?|pass(?:es)?) successfully$`);

const SUCCESS_CODE =
  /\b(?:status|response|code)\b[a-z ]*\b200(?: ok)?$|\b(?:a|an|returns?) 200\b[a-z ]*$|\bexit(?:s with)? (?:code|status)[a-z ]* 0$/;

// An outcome made of these words alone fits any product.
const GENERIC = new Set(
  [
    ...wordSet(`
      system application app service feature function functionality operation process action request call job task test
      check flow page screen result response output outcome value data object file message thing everything something all
      user work run complete finish succeed success successful successfully pass return get receive come back exist produce
      happen show shown display see appear load go goes through respond ok some any still update generate
      database db state status information info details content change record item business rule logic keep continue proceed
      apply save store persist verify validate confirm ensure make sure look true false ui interface view server api endpoint
      backend code program software function method step case scenario behaviour behavior effect give provide back way now again
      expect expected load ready available up done execute perform trigger start end take place`),
  ].map(stem),
);

const NEGATION = anyOf(
  'no; not; never; nothing; nobody; none; neither; unchanged; unaffected; untouched; intact; still; remains?; stays?; the same as before',
);
// A refusal is seen by trying, and "no longer" by comparing with before.
const SEEN_TO_CHANGE = anyOf(`
  no longer; any ?more; any longer; not (?:be )?(?:able|allowed|permitted|possible|authori[sz]ed); can not; no more than;
  (?:not have|no) access; but; even though; sees? (?:that|information|(?:the|this) .* (?:not|no)); information about; not found page; only; instead`);
const REPORTS = anyOf(
  '(?:notified|told|informed|warned|alerted|says?|saying|message|explains?) (?:that|about|of|why)',
);
const TAKES_AWAY =
  /\b(?:delet|remov|hid|revok|disabl|deactivat|archiv|cancel|clear|clos|dismiss|discard|withdr|expir|filter|exclud|block|ban|mut|purg|eras|un(?:publish|subscrib|assign|check|link|install|pin|select)|(?:log|sign)s? out|(?:turn|switch)(?:e?s)? off)(?:e|es|s|ed|ing|aws?)?\b/;

function plainly(text: string): string {
  return text
    .slice(0, LONGEST_STEP)
    .toLowerCase()
    .replace(/’/g, "'")
    .replace(/can't|cannot/g, 'can not')
    .replace(/n't\b/g, ' not')
    .replace(/[.!]$/, '');
}

function weaknessOf(step: Step, before: { action: string; all: string[] }): Weakness | undefined {
  if (step.dataTable || step.docString) return undefined;
  const written = plainly(step.text);
  const text = written
    .replace(/than 0\b(?![.,]\d)/, 'than zero')
    .replace(/at least 1\b(?![.,]\d)/, 'at least one')
    .replace(/"[^"]*"|“[^”]*”|`[^`]*`|(?<!\w)'[^']*'|<[^<>]*>|\d+/g, VALUE);
  if (REPORTS.test(text)) return undefined;
  if (NO_ERROR.test(text) && !/^.*§.* without /.test(text)) return 'no-error';
  if (SUCCESS_CODE.test(written)) return 'no-error';
  if (EXISTS.test(text)) return 'exists';
  if (MANNER.test(text) || VERDICT.test(text) || EMPTY_PREDICATE.test(text)) return 'vague';
  if (written === before.action) return 'vague';
  if (before.all.includes(written.replace(' should be ', ' is ').replace(' should have ', ' has ')))
    return 'absence';
  if (!text.includes(VALUE) && [...stemsOf(text)].every((word) => GENERIC.has(word))) return 'vague';
  if (!NEGATION.test(text) || SEEN_TO_CHANGE.test(text)) return undefined;
  const takenAway =
    TAKES_AWAY.test(before.action) && sharedStems(stemsOf(written), stemsOf(before.all.join(' '))) > 0;
  return takenAway ? undefined : 'absence';
}

/** The first outcome and what is wrong with it, if no outcome of these English steps would catch a wrong product. */
export function weakOutcome(steps: readonly Step[]): { step: Step; weakness: Weakness } | undefined {
  const { given, when, then } = byPhase(steps);
  const before = {
    action: when.map(({ text }) => plainly(text)).join(' '),
    all: [...given, ...when].map(({ text }) => plainly(text)),
  };
  let first: ReturnType<typeof weakOutcome>;
  for (const step of then) {
    const weakness = weaknessOf(step, before);
    if (!weakness) return undefined;
    first ??= { step, weakness };
  }
  return first;
}

export const WEAKNESSES: Record<Weakness, { reason: string; fix: string }> = {
  'no-error': {
    reason: 'says only that nothing went wrong, which is also true of a product that does nothing',
    fix: 'Say what is different afterwards: a value, a state or a message.',
  },
  exists: {
    reason: 'is true of any result, a wrong one too',
    fix: 'Name the value that you expect.',
  },
  vague: {
    reason: 'does not say what to look at, so each reader decides what passes',
    fix: 'Name what somebody can see or measure: a value, a state or a message.',
  },
  absence: {
    reason: 'also holds if the action never ran',
    fix: 'Add an outcome that shows the action ran, such as the message given or the state reached.',
  },
};
