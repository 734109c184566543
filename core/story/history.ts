import type { TakenBack } from '../../shared/api/story';
import { Failure } from '../../shared/contract/failure';
import type { FileChange } from '../files/transaction';
import { oncePer } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';

interface Step {
  story: string;
  /** Each says what the file held before, in `expected`. */
  changes: FileChange[];
  gesture?: string;
  /** For a step that is more than an edit, such as “import of 3 stories”. */
  name?: string;
  /** Throws where taking it back would lose work that is not in its own files. */
  check?: () => void;
}

const LIMIT = 200;
const GESTURE_MS = 3000;

function reversed({ changes, gesture, ...step }: Step): Step {
  return {
    ...step,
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

  undo(): Promise<TakenBack> {
    return this.takeBack(this.done, this.undone);
  }

  redo(): Promise<TakenBack> {
    return this.takeBack(this.undone, this.done);
  }

  private async takeBack(from: Step[], to: Step[]): Promise<TakenBack> {
    await this.workspace.idle();
    const step = from.pop();
    if (!step) return { story: null };
    const reverse = reversed(step);
    try {
      await this.workspace.transact(() => {
        if (from === this.done) step.check?.();
        return reverse.changes;
      });
    } catch (error) {
      if (error instanceof Failure && error.code === 'changed-meanwhile') {
        throw new Failure(
          error.code,
          'That step cannot be taken back: the story has been changed elsewhere since.',
          error.place,
        );
      }
      // A step that can never be taken back must not stand in the way of those before it.
      if (!(error instanceof Failure && error.code === 'edited-since')) from.push(step);
      throw error;
    }
    to.push(reverse);
    return { story: step.story, ...(step.name && { step: step.name }) };
  }
}

export const historyOf = oncePer((workspace: Workspace) => new History(workspace));
