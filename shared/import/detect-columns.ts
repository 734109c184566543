import { readClause } from '../story/read-clause';
import { fieldSchema, type BacklogFormat, type ColumnMap, type Field } from './entry';

/** Letters and digits only, so that case, spacing, accents and Jira's wrapper make no difference. */
export function columnId(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/^\s*custom field ?\((.*)\)\s*$/i, '$1')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#]/gu, '');
}

const JIRA_KEY = /^(?:issuekey|workitemkey|vorgangsschlussel|cledeticket|clavedeincidencia)$/;

/** For each part of a story, the column names that it goes by. The first pattern that finds any wins. */
const NAMES: Record<Field, RegExp[]> = {
  key: [JIRA_KEY, /^(?:key|ticket|(?:user)?storyid|ticketid|workitemid)$/, /^(?:id|issueid|ref|reference)$/],
  title: [
    /^(?:summary|title\d?|storytitle|zusammenfassung|titel|resume|titre|resumen|titulo)$/,
    /^(?:(?:story|task|card)?name|subject|headline)$/,
  ],
  description: [
    /^(?:(?:card|story)?description|(?:user)?stor(?:y|ies)|reprosteps|beschreibung|descripcion)$/,
    /^(?:details|body|draft|text|narrative|requirement)$/,
  ],
  criteria: [
    /^(?:acceptancecriteri(?:a|on)\d*|acceptance|criteria|ac\d*|akzeptanzkriterien|criteresdacceptation)$/,
  ],
  actor: [/^as(?:a|an|aan|an?(?:typeof)?(?:user|role))?$/, /^(?:actor|role|persona|who)$/],
  capability: [/^i(?:want|need|wouldlike)(?:to)?$/, /^(?:capability|want|what|goal)$/],
  benefit: [/^so(?:that)?(?:ican)?$/, /^(?:benefit|why|reason)$/],
  // Labels such as "wip" or "skip" would change what a runner does with the exported feature, so they are opt-in.
  tags: [],
};

export function mapColumns(pick: (field: Field) => string[]): ColumnMap {
  return Object.fromEntries(fieldSchema.options.map((field) => [field, pick(field)])) as ColumnMap;
}

export function columnsByName(header: string[]): ColumnMap {
  const names = [...new Set(header)];
  const ids = names.map(columnId);
  const named = (field: Field): string[] =>
    NAMES[field]
      .map((pattern) => names.filter((_name, at) => pattern.test(ids[at] ?? '')))
      .find((found) => found[0]) ?? [];
  // "Role" or "Reason" is part of a value clause only beside a column for what is wanted.
  const hasClause = named('capability').length > 0 && named('actor').length > 0;
  return mapColumns((field) =>
    hasClause || !['actor', 'capability', 'benefit'].includes(field) ? named(field) : [],
  );
}

export function holdsStories({ title, description, capability }: ColumnMap): boolean {
  return title.length + description.length + capability.length > 0;
}

/** How many parts of a story a row names; 0 if it cannot be the header. */
export function headerScore(cells: string[]): number {
  const columns = columnsByName(cells.filter((cell) => cell.length < 100));
  return holdsStories(columns) ? Object.values(columns).filter((names) => names.length > 0).length : 0;
}

export function hasWholeClause(cell: string): boolean {
  const { actor, capability } = readClause(cell.slice(0, 2000));
  return actor !== null && capability !== null;
}

/** For names that say nothing: goes by what most cells hold. */
export function columnsByContent(names: string[], rows: string[][]): ColumnMap {
  const sample = rows.slice(0, 50);
  const mostly = (test: (cell: string) => boolean): string[] =>
    names
      .filter((_name, at) => sample.filter((cells) => test(cells[at] ?? '')).length * 2 > sample.length)
      .slice(0, 1);
  return {
    ...mapColumns(() => []),
    key: mostly((cell) => /^[A-Z][A-Z0-9_]*-\d+$/.test(cell.trim())),
    description: mostly((cell) => cell.includes(' ') && hasWholeClause(cell)),
  };
}

export function trackerOf(header: string[]): BacklogFormat {
  const ids = header.map(columnId);
  if (ids.some((id) => JIRA_KEY.test(id) || id === 'issuetype')) return 'jira';
  return ids.some((id) => /^(?:workitemtype|areapath|iterationpath)$/.test(id)) ? 'azure' : 'sheet';
}
