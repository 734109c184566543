/** What a part of a draft holds, going by its heading. */
export type Section =
  | 'story'
  | 'criteria'
  /** One named rule, with its scenarios below it. */
  | 'requirement'
  | 'outOfScope'
  | 'invariants'
  | 'setupNotes'
  | 'questions'
  | 'decisions'
  | 'remarks'
  | 'notes'
  /** How a bug is brought about. */
  | 'steps'
  /** What the product is to stop doing. */
  | 'unwanted'
  /** The builder's plan and record. */
  | 'work';

const ACCEPTANCE = `acceptance(?: criteri(?:a|on)| tests?| scenarios?)?|acs?|a/c|conditions of satisfaction|done when|
  akzeptanzkriterien|abnahmekriterien|critères d['’]acceptation|criterios de aceptación|critérios de aceita(?:ção|cao)|
  criteri di accettazione|acceptatiecriteria|akseptansekriterier|acceptanskriterier|acceptkriterier|kryteria akceptacji|критерии при[её]мки|
  [验驗]收(?:标准|標準|条件|條件|场景|場景)|受け?入れ?(?:基準|条件|シナリオ)`;
const EXPECTED =
  'expected(?: behaviou?r| results?| outcome)?|(?:期望|预期|預期)(?:结果|結果|行为)|期待(?:する|される)?(?:結果|動作)';

const NAMES: [Section, string][] = [
  [
    'story',
    '(?:(?:primary )?user )?story|description|details|summary|overview|用[户戶]故事|使用者故事|ユーザーストーリー',
  ],
  [
    'outOfScope',
    `(?:explicitly )?out[ -]of[ -]scope|not in scope|non[ -]?goals?|exclusions?|excluded|not included|not (?:in|part of) this story|won['’]t (?:do|have)|
    nicht im (?:umfang|scope)|abgrenzung|hors (?:du )?périmètre|fuera de(?:l)? alcance|fora d[eo] escopo|fuori ambito|buiten (?:de )?scope|utenfor omfang|
    [范範][围圍]外|非目[标標]|対象外|スコープ外`,
  ],
  [
    'invariants',
    'invariants?|non[ -]?functional(?: requirements?)?|nfrs?|operational(?: requirements?| constraints?)?|非功能性?需求|非機能要件',
  ],
  [
    'setupNotes',
    'set[ -]?up(?: notes?)?|test (?:data|set[ -]?up|notes?)|pre-?conditions?|prerequisites?|assumptions?',
  ],
  [
    'questions',
    '(?:open )?questions?|open (?:points?|issues?)|unknowns?|to be decided|offene fragen|questions ouvertes|preguntas(?: abiertas)?',
  ],
  [
    'decisions',
    'clarifications?|session \\d{4}-\\d\\d-\\d\\d|decisions|(?:resolved|answered) questions|questions (?:and|&) answers|q ?& ?a|faqs?',
  ],
  [
    'criteria',
    `${ACCEPTANCE}|${EXPECTED}|(?:success )?criteria|(?:business )?rules|(?:functional |added |modified )?requirements|
    constraints|edge cases|in[ -]scope|scope|scenarios|examples|unchanged behaviou?r|regeln|règles|reglas|(?:功能)?需求|(?:機能)?要件`,
  ],
  ['steps', 'steps to reproduce|repro(?:duction)?(?: steps)?|(?:how )?to reproduce|[复重]现步骤|再現手順'],
  [
    'unwanted',
    '(?:actual|current|observed) (?:behaviou?r|results?)|actual|(?:removed|renamed) requirements|实际结果|実際の(?:結果|動作)',
  ],
  [
    'work',
    `(?:(?:technical|implementation|development|dev) )?(?:sub-?)?tasks(?: ?(?:/|&|and) ?sub-?tasks)?|implementation(?: plan| details| steps)?|
    (?:dev|developer|development|engineering|architecture|technical|tech|implementation|completion|project structure) (?:notes?(?: list)?|guidance|context|considerations|details|design)|
    dev agent record|agent model used|debug log(?: references)?|file list|files(?: (?:to )?(?:changed?|modif(?:y|ied)|created?|touched))?|(?:changed|modified|affected|relevant) files|
    change ?log|qa results|(?:senior developer|code) review|review (?:follow-ups|findings)|testing(?: standards| strategy)?|definition of (?:done|ready)|dod|
    任务(?: ?/ ?子任务)?|タスク(?: ?/ ?サブタスク)?`,
  ],
  [
    'notes',
    '(?:\\w+ )?notes?|why this priority|independent test|(?:requirements? )?traceability|(?:frs?|requirements) covered|备注|備註|備考',
  ],
  [
    'remarks',
    `context|background|purpose|problem|motivation|why|links?|references?|designs?|attachments?|(?:sub-?)?task|to ?dos?|
    steps|current|environment|priority|estimate|(?:story )?points|labels?|status|epic|sprint|owner|assignee|
    dependencies|depends on|glossary|comments?|title|id(?=: ?[a-z]+-?\\d)`,
  ],
];

function labelled(names: string): RegExp {
  return new RegExp(
    `^(?:${names.replace(/\|\n\s*/g, '|')})(?: ?[(（][^()]*[)）])?(?:(?: ?[:：]){1,3}\\s*(.*)| [–—-] (.*)|\\.?)$`,
    'i',
  );
}

const PATTERNS = NAMES.map(([section, names]) => ({ section, pattern: labelled(names) }));
const [IS_ACCEPTANCE, IS_EXPECTED] = [labelled(ACCEPTANCE), labelled(EXPECTED)];

const bare = (text: string): string =>
  text.replace(/^[\p{Extended_Pictographic}\ufe0f ]{1,8}/u, '').replaceAll('‑', '-');

/** The section that a heading or label opens, and what follows it on its line. */
export function sectionNamed(text: string): { section: Section; rest: string } | undefined {
  const name = bare(text);
  for (const { section, pattern } of PATTERNS) {
    const found = pattern.exec(name);
    if (found) return { section, rest: found[1] ?? found[2] ?? '' };
  }
  return undefined;
}

export const namesAcceptance = (text: string): boolean => IS_ACCEPTANCE.test(bare(text));
export const namesExpected = (text: string): boolean => IS_EXPECTED.test(bare(text));

/** The name in a heading such as OpenSpec's “Requirement: Late fees”. */
export function requirementNamed(heading: string): string | undefined {
  return /^requirement ?[:：]\s*(\S.*)/i.exec(heading)?.[1];
}

/** What stands in such a section is no rule, however it is worded. */
export function asksForNothing(section: Section | undefined): boolean {
  return section === 'work' || section === 'notes' || section === 'steps' || section === 'unwanted';
}
