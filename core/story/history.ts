import { Failure } from '../../shared/contract/failure';
import type { FileChange } from '../files/transaction';
import { oncePer } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';

interface Step {
  story: string;
  /** Each says what the file held before, in `expected`. */
  changes: FileChange[];
  gesture?: string;
}

const LIMIT = 200;
const GESTURE_MS = 3000;

function reversed({ story, changes }: Step): Step {
  return {
    story,
    changes: changes.map(({ file, content, expected }) => ({
      file,
      content: expected ?? null,
      expected: content,
    })),
  };
}

/** Undo and redo for what this process did to stories. It never takes back somebody else's change. */
class History {
  private readonly done: Step[] = [];
  private readonly undone: Step[] = [];
  private recordedAt = 0;

  constructor(private readonly workspace: Workspace) {}

  record(step: Step): void {
    const [change] = step.changes;
    if (!change) return;
    const last = this.done.at(-1);
    const earlier = last?.changes[0];
    const continues =
      step.gesture && last?.gesture === step.gesture && Date.now() - this.recordedAt < GESTURE_MS;
    if (continues && earlier && earlier.content === change.expected) earlier.content = change.content;
    else this.done.push(step);
    if (this.done.length > LIMIT) this.done.shift();
    this.undone.length = 0;
    this.recordedAt = Date.now();
  }

  /** Returns the story that changed, or null when there was nothing to undo. */
  undo(): Promise<string | null> {
    return this.takeBack(this.done, this.undone);
  }

  redo(): Promise<string | null> {
    return this.takeBack(this.undone, this.done);
  }

  private async takeBack(from: Step[], to: Step[]): Promise<string | null> {
    await this.workspace.idle();
    const step = from.pop();
    if (!step) return null;
    const reverse = reversed(step);
    try {
      await this.workspace.write(reverse.changes);
    } catch (error) {
      if (error instanceof Failure && error.code === 'changed-meanwhile') {
        throw new Failure(
          error.code,
          'That step cannot be taken back: the story has been changed elsewhere since.',
          error.place,
        );
      }
      from.push(step);
      throw error;
    }
    to.push(reverse);
    return step.story;
  }
}

export const historyOf = oncePer((workspace: Workspace) => new History(workspace));
