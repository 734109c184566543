/** How one language words a value clause. All but `says` are regular expressions, matched without regard to case. */
export interface ClauseWording {
  /** A Gherkin language code. */
  language: string;
  /** The usual openings of the actor, the capability and the benefit. */
  says: [string, string, string];
  as: string;
  want: string;
  /** Stands for the want only straight after an actor, as "I can" does. */
  can?: string;
  soThat: string;
  /** Opens the benefit when no `soThat` does. */
  because?: string;
  /** Opens a benefit that comes first. */
  inOrderTo: string;
}

const I = String.raw`(?:I|we)`;
const APOSTROPHE = String.raw`\\?['’´]`;
const ADVERB = String.raw`(?:(?:also|really|just|only|often|still|always|sometimes|never|don${APOSTROPHE}?t|do not|not) ){0,2}`;
const DESIRE = String.raw`(?:wants?|needs?|wish|expect|require|prefer|(?:would|will) (?:also |really )?(?:like|love|want|need|prefer))`;

export const CLAUSE_WORDINGS: ClauseWording[] = [
  {
    language: 'en',
    says: ['As a', 'I want', 'So that'],
    as: String.raw`as(?: an?\(n\)| a/an| an?| the)?`,
    want: String.raw`${I} ${ADVERB}${DESIRE}|${I}${APOSTROPHE}?d ${ADVERB}(?:like|love|want|prefer)`,
    can: String.raw`(?:${I} (?:should|must|would|will|shall|am|are)(?: not)?(?: be)?|${I}${APOSTROPHE}(?:m|re)) able(?= to )|${I} (?:can(?:not|${APOSTROPHE}t)?|(?:should|must)(?: not)?|have(?= to ))|(?<=, )${DESIRE}`,
    soThat: String.raw`so,? that(?: that)?|so(?= (?:I|we|they|you)\b)`,
    because: String.raw`in order (?:to|that|for)|so as to|because|such that|(?<=[,\n] {0,8})so|so(?= (?:the|an?|my|our|their|its?) )`,
    inOrderTo: 'in order (?:to|that|for)|so that',
  },
  {
    language: 'de',
    says: ['Als', 'möchte ich', 'damit'],
    as: 'als(?: eine?)?',
    want: '(?:möchte|moechte|will|muss|brauche|benötige|kann) ich|(?:möchten|wollen) wir|ich (?:möchte|will)',
    soThat: 'damit|so ?dass|(?<=[,\\n] {0,8})um',
    because: 'weil',
    inOrderTo: 'um|damit',
  },
  {
    language: 'fr',
    says: ['En tant que', 'je veux', 'afin de'],
    as: `en tant (?:que|qu${APOSTROPHE})`,
    want: `je (?:veux|voudrais|souhaite(?:rais)?|désire|peux|dois)|j${APOSTROPHE}(?:aimerais|ai besoin)|nous (?:voulons|souhaitons)`,
    soThat: `(?:afin|dans le but) (?:de|que|(?:d|qu)${APOSTROPHE})|pour que|de (?:sorte|façon|manière) (?:que|à)`,
    because: 'pour|parce que',
    inOrderTo: `(?:afin|dans le but) (?:de|que|(?:d|qu)${APOSTROPHE})|pour`,
  },
  {
    language: 'es',
    says: ['Como', 'quiero', 'para'],
    as: '(?:yo,? )?como(?: una?)?',
    want: '(?:yo )?(?:quiero|necesito|deseo|quisiera|puedo)|queremos|me gustaría',
    soThat: 'para que|para(?= poder )|de (?:modo|forma|manera) que|(?:a|con el) fin de|(?<=[,\\n] {0,8})para',
    because: 'para|porque',
    inOrderTo: 'para|(?:a|con el) fin de',
  },
  {
    language: 'pt',
    says: ['Como', 'eu quero', 'para'],
    as: '(?:eu,? )?(?:como|enquanto)(?: uma?)?',
    want: '(?:eu )?(?:quero|preciso|desejo|gostaria|posso)',
    soThat: 'para que|de (?:modo|forma) (?:que|a)|a fim de|(?<=[,\\n] {0,8})para',
    because: 'para|porque',
    inOrderTo: 'para|a fim de',
  },
  {
    language: 'it',
    says: ['Come', 'voglio', 'in modo da'],
    as: 'come|in qualità di|in quanto',
    want: '(?:io )?(?:voglio|vorrei|desidero|devo|posso|ho bisogno)',
    soThat: 'in modo (?:da|che)|così (?:da|che)|affinché|al fine di',
    because: 'per|perché',
    inOrderTo: 'al fine di|per',
  },
  {
    language: 'nl',
    says: ['Als', 'wil ik', 'zodat'],
    as: 'als(?: een)?',
    want: '(?:wil|moet|kan) ik|willen wi?[je]|ik wil',
    soThat: 'zodat|opdat',
    because: 'omdat|(?<=[,\\n] {0,8})om',
    inOrderTo: 'om|zodat',
  },
  {
    language: 'sv',
    says: ['Som', 'vill jag', 'så att'],
    as: 'som(?: en| ett)?',
    want: '(?:vill|behöver|kan) jag|jag vill',
    soThat: 'så att|för att',
    inOrderTo: 'för att',
  },
  {
    language: 'da',
    says: ['Som', 'vil jeg', 'så'],
    as: 'som(?: en| et)?',
    want: 'vil jeg gerne|jeg vil gerne|(?:ønsker|vil) jeg(?= at )',
    soThat: 'så(?:ledes)?(?: at)?|for at',
    inOrderTo: 'for at',
  },
  {
    language: 'no',
    says: ['Som', 'ønsker jeg', 'slik at'],
    as: 'som(?: en| et)?',
    want: '(?:ønsker|vil|trenger|kan|må) jeg|jeg (?:ønsker|vil)',
    soThat: 'slik at|sånn at|for å|så(?= jeg )',
    because: 'fordi',
    inOrderTo: 'for å',
  },
  {
    language: 'pl',
    says: ['Jako', 'chcę', 'aby'],
    as: 'jako',
    want: 'chcę|chciał(?:a)?bym|potrzebuję|mogę',
    soThat: '(?:po to,? |tak,? )?(?:aby|żeby)m?',
    because: 'ponieważ|w celu',
    inOrderTo: 'aby|żeby',
  },
  {
    language: 'ru',
    says: ['Как', 'я хочу', 'чтобы'],
    as: '(?:я,? )?как|в качестве',
    want: '(?:я )?хочу|я могу|я хотела? бы|мне нужно',
    soThat: '(?:для того,? )?чтобы',
    because: 'потому что',
    inOrderTo: '(?:для того,? )?чтобы',
  },
];
