import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { z } from 'zod';
import { authoritiesSchema, DECISIONS, type Authorities, type Excerpt } from '../../shared/briefs/triage';
import { Failure, failureOf, type FailureData } from '../../shared/contract/failure';
import { fileFailure } from '../files/file-failure';
import type { FileChange } from '../files/transaction';
import { runGit } from '../git/git';
import { readStories, storyIds } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { isStoryRecord } from './own-files';
import { decisionsIn, mayHoldDecisions } from './decisions';
import { splitPassages } from './excerpts';

const SECTION = 'briefs';
export const READABLE =
  /\.(md|markdown|mdx|txt|text|rst|adoc|json|ya?ml|toml|xml|xsd|wsdl|graphqls?|gql|proto|avsc|sql|prisma|raml|apib|csv)$/i;
const LARGEST_MB = 5;

const settingsSchema = z.object({ authorities: authoritiesSchema.default([]) });

export interface Rank {
  patterns: string[];
  files: number;
  passages: Excerpt[];
  /** Each file's whole text. Recorded decisions have none. */
  texts: Map<string, string>;
  unreadable: FailureData[];
}

/** Highest first. Recorded decisions lead unless the list puts them elsewhere, so that an overruled source stays overruled. */
export function rankedPatterns(workspace: Workspace): string[][] {
  const ranks = workspace.section(SECTION, settingsSchema).authorities.map((entry) => [entry].flat());
  return ranks.flat().includes(DECISIONS) ? ranks : [[DECISIONS], ...ranks];
}

function normalised(pattern: string): string {
  return path.posix.normalize(pattern.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
}

export function authoritiesChange(workspace: Workspace, authorities: Authorities): FileChange {
  // One that is listed already may be kept, or the list could not be mended an entry at a time.
  const listed = rankedPatterns(workspace).flat();
  for (const pattern of authorities.flat())
    if (!listed.includes(pattern)) workspace.absolute(picomatch.scan(normalised(pattern)).base);
  return workspace.sectionChange(SECTION, { authorities });
}

/** Links to folders are not followed, so a loop cannot trap it. */
function filesUnder(workspace: Workspace, folder: string): string[] {
  return readdirSync(workspace.absolute(folder), { withFileTypes: true }).flatMap((entry) => {
    const file = path.posix.join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    if (isStoryRecord(workspace, file)) return [];
    return entry.isDirectory() ? filesUnder(workspace, file) : READABLE.test(file) ? file : [];
  });
}

function filesMatching(workspace: Workspace, pattern: string): string[] {
  const statOf = (file: string): ReturnType<typeof statSync> =>
    statSync(workspace.absolute(file), { throwIfNoEntry: false });
  const { base, isGlob } = picomatch.scan(pattern);
  const named = !isGlob || !pattern.includes('*') ? statOf(pattern) : undefined;
  if (named?.isFile()) return [pattern];
  const folder = named ? pattern : base || '.';
  const files = statOf(folder)?.isDirectory() ? filesUnder(workspace, folder) : [];
  const matching = named ? files : files.filter((file) => picomatch.isMatch(file, pattern));
  if (matching.length > 0) return matching.sort();
  throw new Failure('not-found', 'No readable file is at this path.', { file: pattern });
}

function readSource(workspace: Workspace, file: string): string {
  const refuse = (message: string): Failure => new Failure('cannot-read', message, { file });
  const real = workspace.absolute(file);
  if (!READABLE.test(real)) throw refuse('Only Markdown, text, schema and API files can be authorities.');
  const stat = statSync(real);
  if (!stat.isFile()) throw refuse('This is not a file.');
  if (stat.size > LARGEST_MB * 1e6) throw refuse(`This file is larger than ${LARGEST_MB} MB.`);
  const text = workspace.readText(file) ?? '';
  if (text.includes('\0')) throw refuse('This file is not text.');
  if (/^<{7} /m.test(text)) throw refuse('A git merge is unfinished in this file.');
  return text;
}

/** What git ignores is not in the repository, and may be secret. A link counts as what it points to. */
async function ignoredAmong(workspace: Workspace, files: string[]): Promise<Set<string>> {
  const real = new Map<string, string>();
  for (const file of files) {
    try {
      real.set(file, path.relative(workspace.root, workspace.absolute(file)).replaceAll(path.sep, '/'));
    } catch {
      // Reading it reports that it leads outside.
    }
  }
  if (real.size === 0) return new Set();
  const input = [...real.values()].join('\0');
  const result = await runGit(workspace.root, ['check-ignore', '-z', '--stdin'], { input }).catch(
    () => undefined,
  );
  const ignored = new Set(result?.stdout.toString().split('\0'));
  return new Set(files.filter((file) => ignored.has(real.get(file) ?? file)));
}

function readDecisions(workspace: Workspace, into: Rank, rank: number): void {
  const deciding = storyIds(workspace).filter((id) => mayHoldDecisions(workspace, id));
  const { stories, unreadable } = readStories(workspace, deciding);
  for (const story of stories.filter(({ archived }) => !archived)) {
    const decisions = decisionsIn(workspace, story);
    into.files += Number(decisions.length > 0);
    for (const decision of decisions) into.passages.push({ ...decision, rank });
  }
  into.unreadable.push(...unreadable);
}

/** Reads every authority. A file that several entries match belongs to the highest of them. */
export async function readAuthorities(workspace: Workspace): Promise<Rank[]> {
  const ranks: Rank[] = [];
  const seen = new Set<string>();
  for (const patterns of rankedPatterns(workspace)) {
    const read: Rank = { patterns, files: 0, passages: [], texts: new Map(), unreadable: [] };
    const rank = ranks.push(read);
    const attempt = <T>(file: string, step: () => T): T | undefined => {
      try {
        return step();
      } catch (error) {
        read.unreadable.push(failureOf(fileFailure(error, 'read', file)));
        return undefined;
      }
    };
    if (patterns.includes(DECISIONS)) readDecisions(workspace, read, rank);
    for (const pattern of patterns.filter((each) => each !== DECISIONS).map(normalised)) {
      const files = attempt(pattern, () => filesMatching(workspace, pattern)) ?? [];
      const ignored = await ignoredAmong(workspace, files);
      if (ignored.size > 0 && ignored.size === files.length) {
        const message = 'Git ignores this, so it is not in the repository.';
        read.unreadable.push({ code: 'cannot-read', message, place: { file: pattern } });
      }
      for (const file of files.filter((each) => !ignored.has(each) && !seen.has(each))) {
        seen.add(file);
        const text = attempt(file, () => readSource(workspace, file));
        if (text === undefined) continue;
        read.files++;
        read.texts.set(file, text);
        for (const { partial, ...piece } of splitPassages(file, text)) read.passages.push({ ...piece, rank });
      }
    }
  }
  return ranks;
}
