/** What a part of a draft holds, going by its heading. */
export type Section =
  'story' | 'criteria' | 'outOfScope' | 'invariants' | 'setupNotes' | 'questions' | 'remarks';

const NAMES: [Section, string][] = [
  ['story', '(?:user )?story|description|details|summary|overview'],
  [
    'outOfScope',
    `(?:explicitly )?out[ -]of[ -]scope|not in scope|non[ -]?goals?|exclusions?|excluded|not included|not (?:in|part of) this story|won['’]t (?:do|have)|
    nicht im (?:umfang|scope)|abgrenzung|hors (?:du )?périmètre|fuera de(?:l)? alcance|fora d[eo] escopo|fuori ambito|buiten (?:de )?scope|utenfor omfang`,
  ],
  [
    'invariants',
    'invariants?|non[ -]?functional(?: requirements?)?|nfrs?|operational(?: requirements?| constraints?)?',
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
    'criteria',
    `acceptance(?: criteri(?:a|on)| tests?)?|acs?|a/c|(?:success )?criteria|conditions of satisfaction|done when|(?:business )?rules|(?:functional )?requirements|
    constraints|edge cases|in[ -]scope|scope|scenarios|examples|expected(?: behaviou?r| results?)?|
    akzeptanzkriterien|abnahmekriterien|regeln|critères d['’]acceptation|règles|criterios de aceptación|reglas|critérios de aceita(?:ção|cao)|
    criteri di accettazione|acceptatiecriteria|akseptansekriterier|acceptanskriterier|acceptkriterier|kryteria akceptacji|критерии при[её]мки`,
  ],
  [
    'remarks',
    `(?:\\w+ )?notes?|context|background|problem|motivation|why|links?|references?|designs?|attachments?|(?:sub-?)?tasks?|to ?dos?|definition of (?:done|ready)|dod|
    steps(?: to reproduce)?|(?:actual|current)(?: behaviou?r| results?)?|environment|priority|estimate|(?:story )?points|labels?|status|epic|sprint|owner|assignee|
    dependencies|depends on|glossary|comments?|title`,
  ],
];

const PATTERNS = NAMES.map(([section, names]) => ({
  section,
  pattern: new RegExp(
    `^(?:${names.replace(/\|\s+/g, '|')})(?: \\([^()]*\\))?(?: ?:\\s*(.*)| [–—-] (.*)|\\.?)$`,
    'i',
  ),
}));

/** The section that a heading or label opens, and what follows it on its line. */
export function sectionNamed(text: string): { section: Section; rest: string } | undefined {
  for (const { section, pattern } of PATTERNS) {
    const found = pattern.exec(text);
    if (found) return { section, rest: found[1] ?? found[2] ?? '' };
  }
  return undefined;
}
