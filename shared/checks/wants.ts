import { canBeVerb, startsWithVerb, wordsOf } from '../text/words';

const SUBORDINATE =
  /\s(?:that|which|who|whose|when|whenever|where|whether|if|how|what|why|before|after|until|while|without|by|because|so|between)\s|\s?\(/i;
const JOINT =
  /,? (?:and also|and then|and\/or|and|or|as well as|but also|plus|&|\+) |[,;] |(?<=[a-z]{3}) ?\/ ?(?=[a-z]{3})/gi;
const ANNOUNCED = /^(?:I (?:also )?(?:want|need|would like|can)|I['’]d like|(?:to )?be able to|can) /i;
const LEAD_IN =
  /^(?:I (?:also )?(?:want|need|would like|can) |I['’]d like |can )?(?:also )?(?:(?:to )?(?:be able|have the (?:ability|option)) |the ability )?(?:to )?/i;
const ONE_GESTURE = /^(?:drag drop|copy paste|cut paste|point click|go (?:see|get)|try \w+)$/;
const PREPOSITION = / (?:with|for|from|to|of|in|on|at|via|into|about|as|using) /i;

/** Whether `piece`, behind an "and" or the like, asks for something of its own. `before` is the want so far. */
function startsWant(before: string, piece: string, isDeed: boolean): boolean {
  const [previous = [], words = []] = [before, piece].map((text) => wordsOf(text.replace(LEAD_IN, '')));
  if (ONE_GESTURE.test(`${previous.at(-1)} ${words[0]}`)) return false;
  if (ANNOUNCED.test(piece)) return true;
  const isBareVerb =
    previous.length === 1 || (previous.length === 2 && /^(?:for|up|in|out)$/.test(previous[1] ?? ''));
  if (isBareVerb && (isDeed || canBeVerb(previous[0] ?? '')) && !previous[0]?.endsWith('ly'))
    return isDeed || canBeVerb(words[0] ?? '');
  // In "a page to review and approve it", the second verb is still about the page.
  const hasPurpose = previous.some((word, at) => word === 'to' && canBeVerb(previous[at + 1] ?? ''));
  if (isDeed && startsWithVerb(words)) return !hasPurpose || /^to /i.test(piece);
  // "To see a map and a list" is two things. "To sign in with a name and a password" is one.
  const namesThing =
    /^(?:an?|the|my|all) /i.test(before) || /^(?:see|view|have|get)$/.test(previous[0] ?? '');
  return (
    namesThing &&
    previous.length <= 6 &&
    /^(?:an?|the) /i.test(piece) &&
    !PREPOSITION.test(before.replace(LEAD_IN, ''))
  );
}

function splitMain(capability: string): string[] {
  const main = capability.slice(0, SUBORDINATE.exec(capability)?.index);
  const isDeed = /^to |^the ability /i.test(main);
  const joints = [...capability.matchAll(JOINT)];
  const wants: string[] = [];
  let start = 0;
  for (const [at, { 0: joint, index = 0 }] of joints.entries()) {
    const [before, piece] = [
      capability.slice(start, index),
      capability.slice(index + joint.length, joints[at + 1]?.index),
    ];
    const asksAgain =
      /^(?:what|why|how|when|where|who)(?: \S+){2}/i.test(piece) &&
      /^(?:know|see|view|understand|learn)\b/i.test(before.replace(LEAD_IN, ''));
    if (
      !asksAgain &&
      !(index < main.length
        ? startsWant(before, piece, isDeed)
        : ANNOUNCED.test(piece) && /^I\b.* (?:want|need|like) /.test(piece))
    )
      continue;
    wants.push(before);
    start = index + joint.length;
  }
  return [...wants, capability.slice(start)].map((want) => want.replace(LEAD_IN, ''));
}

/** The separate things that a capability asks for, each as "verb object". One, if it is atomic. */
export function wantsIn(capability: string): string[] {
  const parts = splitMain(capability);
  const verb = /^to /i.test(capability) ? parts[0]?.split(' ')[0] : undefined;
  return parts.map((part, index) => {
    if (verb && /^(?:an?|the|what|why|how|when|where|who) /i.test(part)) return `${verb} ${part}`;
    // "Edit or delete a note": a verb that stands alone shares the next object.
    const isBare = (text: string): boolean => /^\S+(?: for)?$/.test(text);
    const object = parts.slice(index + 1).find((later) => !isBare(later));
    return isBare(part) && object ? part + object.slice(object.indexOf(' ')) : part;
  });
}
