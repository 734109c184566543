import { z } from 'zod';
import { columnId } from '../../shared/import/detect-columns';
import {
  fieldSchema,
  readOptionsSchema,
  type Backlog,
  type ReadOptions,
  type SheetLayout,
} from '../../shared/import/entry';
import type { FileChange } from '../files/transaction';
import type { Workspace } from '../workspace/workspace';
import { inspectBacklog } from './read-backlog';

const SECTION = 'import';
const MOST_MAPPINGS = 20;
const MOST_NAMES = 40;
/** An export that shares this much of the shorter header is of the same kind. */
const SAME_HEADER = 0.75;

const mappingSchema = readOptionsSchema
  .pick({ columns: true, sheet: true })
  .extend({ header: z.array(z.string()) });
export type Mapping = z.infer<typeof mappingSchema>;

const settingsSchema = z.looseObject({ mappings: z.array(mappingSchema).default([]) });

const idsOf = (names: string[]): Set<string> => new Set(names.map(columnId));

function fits({ header }: Mapping, names: string[]): boolean {
  const [known, given] = [idsOf(header), idsOf(names)];
  const shared = [...known].filter((id) => given.has(id)).length;
  return shared >= Math.min(2, known.size) && shared >= SAME_HEADER * Math.min(known.size, given.size);
}

/** A remembered column that this export lacks is absent: no other takes its place. */
function columnsIn({ names }: SheetLayout, { columns = {} }: Mapping): ReadOptions['columns'] {
  const given = idsOf(names);
  const entries = Object.entries(columns).map(([field, chosen]) => [
    field,
    chosen.filter((name) => given.has(columnId(name))),
  ]);
  return Object.fromEntries(entries) as ReadOptions['columns'];
}

function describe({ columns = {} }: Mapping, { columns: used }: SheetLayout): string[] {
  return fieldSchema.options.flatMap((field) =>
    columns[field] ? `${field} from ${used[field].map((name) => `“${name}”`).join(' and ') || 'none'}` : [],
  );
}

/** Reads a file as sheets of its kind were read before, where `options` do not say otherwise. `mapping` is what to remember. */
export async function inspectAsBefore(
  workspace: Workspace,
  file: string,
  bytes: Uint8Array,
  options: ReadOptions,
): Promise<{ backlog: Backlog; mapping?: Mapping }> {
  const first = await inspectBacklog(file, bytes, options);
  if (!first.layout) return { backlog: first };
  const { sheets } = first.layout;
  let backlog = first;
  let known: Mapping | undefined;
  for (const mapping of workspace.section(SECTION, settingsSchema).mappings) {
    const sheet = options.sheet ?? sheets.find((name) => name === mapping.sheet);
    const { layout } = sheet === options.sheet ? first : await inspectBacklog(file, bytes, { sheet });
    if (!layout || !fits(mapping, layout.names)) continue;
    const columns = { ...columnsIn(layout, mapping), ...options.columns };
    backlog = await inspectBacklog(file, bytes, { ...options, sheet, columns });
    known = mapping;
    break;
  }
  const layout = backlog.layout ?? first.layout;
  const chosen = known && !options.columns ? describe(known, layout) : [];
  if (chosen[0])
    backlog.notes.unshift({ message: `The columns are as chosen before: ${chosen.join(', ')}.` });
  if (!options.columns && !(options.sheet && sheets.length > 1)) return { backlog };
  const mapping = {
    header: layout.names.slice(0, MOST_NAMES),
    ...(sheets.length > 1 && { sheet: layout.sheet }),
    columns: { ...known?.columns, ...options.columns },
  };
  return { backlog, mapping };
}

/** The change that remembers these choices, in place of earlier ones for sheets of the same kind. */
export function rememberMappings(workspace: Workspace, chosen: Mapping[]): FileChange[] {
  if (chosen.length === 0) return [];
  const settings = workspace.section(SECTION, settingsSchema);
  const all = [...chosen, ...settings.mappings];
  const mappings = all
    .filter((mapping, at) => !all.slice(0, at).some(({ header }) => fits(mapping, header)))
    .slice(0, MOST_MAPPINGS);
  const isKnown =
    JSON.stringify(mappings.map((each) => mappingSchema.parse(each))) === JSON.stringify(settings.mappings);
  return isKnown ? [] : [workspace.sectionChange(SECTION, { ...settings, mappings })];
}
