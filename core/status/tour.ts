import { readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { EXAMPLE_FOLDER } from '../../shared/api/workspace';
import { Failure } from '../../shared/contract/failure';
import { creditSteps, tamperStep, TOUR, type Tour } from '../../shared/status/tour';
import type { StoryView } from '../../shared/status/view';
import { parseJsonFile, printJson } from '../files/stored-file';
import type { Session } from '../session/session';
import { readStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { viewOf } from './story-view';

// In the copy itself, so that a new copy starts a new tour.
const NOTES = 'specs/.tour.json';
const notesSchema = z.object({ caught: z.boolean().default(false), hidden: z.boolean().default(false) });
type Notes = z.infer<typeof notesSchema>;

function notesOf(workspace: Workspace): Notes {
  return parseJsonFile(workspace.readText(NOTES) ?? '{}', notesSchema, NOTES);
}

async function note(workspace: Workspace, change: Partial<Notes>): Promise<void> {
  await workspace.transact(() => [
    {
      file: NOTES,
      content: printJson({ ...notesOf(workspace), ...change }),
      expected: workspace.readBytes(NOTES),
    },
  ]);
}

/** A team's repository may have the example's name, but not its approval too. */
function isExample(workspace: Workspace): boolean {
  return workspace.info.name === EXAMPLE_FOLDER && workspace.readBytes(TOUR.approval) !== null;
}

function exampleOf({ workspace }: Session): Workspace {
  if (!isExample(workspace)) throw new Failure('confined', 'The tour is only for the example.');
  return workspace;
}

function viewIfAny(workspace: Workspace, id: string): StoryView | undefined {
  const story = readStory(workspace, id);
  return story && !story.archived ? viewOf(workspace, story) : undefined;
}

export async function tourOf({ workspace }: Session): Promise<Tour | null> {
  if (!isExample(workspace)) return null;
  const { caught, hidden } = notesOf(workspace);
  const [credit, locked] = [viewIfAny(workspace, TOUR.story), viewIfAny(workspace, TOUR.locked)];
  // A restored file keeps no trace of having been changed.
  if (!caught && locked?.status === 'drifted') await note(workspace, { caught: true });
  return {
    hidden,
    steps: [...(credit ? creditSteps(credit) : []), ...(locked ? tamperStep(locked, caught) : [])],
  };
}

export function hideTour(session: Session, hidden: boolean): Promise<void> {
  return note(exampleOf(session), { hidden });
}

/** Weakens a locked scenario, as a coding agent might. It touches only a file that is the example's to the byte. */
export async function tamper(session: Session): Promise<void> {
  const workspace = exampleOf(session);
  const { file, before, after } = TOUR.tampering;
  const original = readFileSync(path.join(session.host.productFolder, 'templates', 'example', file));
  const content = original.toString().replace(before, after);
  await workspace.transact(() => {
    const now = workspace.readBytes(file);
    if (now?.toString() === content) return [];
    if (now?.equals(original)) return [{ file, content, expected: now }];
    const message =
      'This file is no longer the example’s own, so change one of its steps yourself, in any editor.';
    throw new Failure('changed-meanwhile', message, { file });
  });
}
