import { statSync } from 'node:fs';
import path from 'node:path';
import { nameKey } from '../../shared/across/names';
import { tablesOf, type StoryTable } from '../../shared/across/story-table';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import { accepted } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { currentApproval } from '../gate/current-approval';
import { locksFolder } from '../gate/layout';
import { lockStateOf } from '../gate/lock-state';
import { inSlices } from '../story/in-slices';
import { readStory, storyFile, storyIds } from '../story/story-store';
import { oncePer } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';

interface Entry {
  /** Of the story's file and of the folder of its approvals. */
  signature: string;
  /** Both in lower case, for as long as the story has not been parsed. */
  text?: string;
  tables: StoryTable[];
  failure?: FailureData;
}

// File times are coarse, so a file that was read this soon after a change may change again under the same signature.
const UNSETTLED_MS = 2000;

/** An archived story has no say, unless it is approved; a retired one has none. */
export function speakingTables(workspace: Workspace, story: Story): StoryTable[] {
  const { stage, amending } = lockStateOf(workspace, story);
  if (stage === 'retired' || (stage === 'none' && story.archived)) return [];
  if (stage === 'none') return tablesOf(story);
  return tablesOf(
    story,
    amending ? currentApproval(workspace, story.id)?.snapshot.tables : accepted(story.tables),
  );
}

/** Any text that holds the name holds this, in lower case. */
function probeOf(name: string): string {
  return (nameKey(name).match(/[a-z0-9]+/g) ?? []).reduce((a, b) => (b.length > a.length ? b : a), '');
}

/** Every story's tables. A file is read again only when it has changed, and parsed only once it may matter. */
class TableIndex {
  private readonly entries = new Map<string, Entry>();
  private readonly unsettled = new Set<string>();
  private readonly unparsed = new Set<string>();
  private all?: StoryTable[];

  constructor(private readonly workspace: Workspace) {}

  /** Of the stories that are parsed. It stays the same array until one of them changes. */
  get tables(): StoryTable[] {
    return (this.all ??= [...this.entries.keys()].sort().flatMap((id) => this.entries.get(id)?.tables ?? []));
  }

  get unreadable(): FailureData[] {
    return [...this.entries.values()].flatMap(({ failure }) => failure ?? []);
  }

  /** Looks at each file's size and time. */
  refresh(): void {
    for (const check of this.checks()) check();
  }

  /** Makes `tables` hold every table that has one of these names. */
  parseThoseNaming(names: string[]): void {
    const probes = this.unparsed.size > 0 ? names.map(probeOf) : [];
    for (const id of probes.length > 0 ? this.unparsed : []) {
      const { text = '' } = this.entries.get(id) ?? {};
      if (text.includes('outcomes') && probes.some((probe) => text.includes(probe))) this.parse(id);
    }
  }

  /** Makes `tables` hold every table. */
  parseAll(): void {
    this.parseThoseNaming(['']);
  }

  /** As `refresh` and then parsing every story, in slices, so that other commands are answered meanwhile. */
  async readAll(signal?: AbortSignal): Promise<void> {
    for await (const check of inSlices(this.checks(true), signal)) check();
    for await (const id of inSlices(this.unparsed, signal)) this.parse(id);
  }

  private checks(eager = false): (() => void)[] {
    const { workspace } = this;
    const ids = new Set(storyIds(workspace));
    for (const [id, { tables }] of this.entries) {
      if (ids.has(id)) continue;
      if (tables.length > 0) this.all = undefined;
      for (const set of [this.entries, this.unparsed, this.unsettled]) set.delete(id);
    }
    const locks = locksFolder(workspace.specs);
    const approved = new Set(workspace.list(locks));
    return [...ids].map((id) => () => {
      const places = [storyFile(workspace, id), ...(approved.has(id) ? [`${locks}/${id}`] : [])];
      this.check(id, places, eager);
    });
  }

  private check(id: string, places: string[], eager: boolean): void {
    const { workspace } = this;
    const stats = places.map((place) =>
      statSync(workspace.root + path.sep + place, { throwIfNoEntry: false }),
    );
    const signature = stats.map((stat) => `${stat?.ino} ${stat?.size} ${stat?.ctimeMs}`).join();
    const known = this.entries.get(id);
    if (known?.signature === signature && !this.unsettled.has(id)) return;
    if (stats.some((stat) => Date.now() - (stat?.ctimeMs ?? 0) < UNSETTLED_MS)) this.unsettled.add(id);
    else this.unsettled.delete(id);
    const entry: Entry = { tables: [], ...known, signature };
    this.entries.set(id, entry);
    if (eager || (known && known.text === undefined)) return this.parse(id);
    try {
      const [file = '', folder] = places;
      const approvals = folder
        ? workspace.list(folder).filter((name) => name.endsWith('.approval.json'))
        : [];
      const files = [file, ...approvals.map((name) => `${folder}/${name}`)];
      entry.text = files
        .map((one) => workspace.readText(one))
        .join('\n')
        .toLowerCase();
      this.unparsed.add(id);
    } catch {
      this.parse(id);
    }
  }

  private parse(id: string): void {
    const { workspace } = this;
    const entry = this.entries.get(id);
    this.unparsed.delete(id);
    if (!entry) return;
    let tables: StoryTable[] = [];
    Object.assign(entry, { text: undefined, failure: undefined });
    try {
      const story = readStory(workspace, id);
      if (story) tables = speakingTables(workspace, story);
    } catch (error) {
      entry.failure = { place: { file: storyFile(workspace, id) }, ...failureOf(error) };
    }
    const isKept = (one: StoryTable, at: number): boolean =>
      one.story === entry.tables[at]?.story && one.standing === entry.tables[at].standing;
    if (tables.length === entry.tables.length && tables.every(isKept)) return;
    entry.tables = tables;
    this.all = undefined;
  }
}

export type { TableIndex };
export const tableIndexOf = oncePer((workspace: Workspace) => new TableIndex(workspace));
