import { isDeepStrictEqual } from 'node:util';
import type { StepChoice, TakenBack } from '../../shared/api/story';
import { Failure } from '../../shared/contract/failure';
import type { FileChange } from '../files/transaction';
import { oncePer } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';
import { currentAction } from './action';
import { parseStory, printStory } from './story-file';
import { takeOutStep } from './take-out-step';

interface NewStep {
  story: string;
  /** Set for a step that is about this one story. */
  title?: string;
  /** Follows “the”, such as “import of 3 stories”. */
  name: string;
  /** Each says what the file held before, in `expected`. */
  changes: FileChange[];
  gesture?: string;
  /** Throws where taking it back would lose work that is not in its own files. */
  check?: () => void;
}

/** `approvals` are those that its stories had when it was made. A later one ends their history. */
type Step = NewStep & { id: number; approvals: Set<string> };

const LIMIT = 200;
const GESTURE_MS = 3000;

/** Both as one, unless somebody else wrote between them. */
function joined(first: FileChange[], second: FileChange[]): FileChange[] | undefined {
  const all = new Map(first.map((change) => [change.file, change]));
  for (const change of second) {
    const earlier = all.get(change.file);
    if (earlier && !isDeepStrictEqual(earlier.content, change.expected)) return undefined;
    all.set(change.file, earlier ? { ...earlier, content: change.content } : change);
  }
  return [...all.values()];
}

function isChosen(step: Step, { step: id, story, orSteps }: StepChoice): boolean {
  if (id !== undefined) return step.id === id;
  return !story || (step.story === story && step.title !== undefined) || Boolean(orSteps?.includes(step.id));
}

/** Undo and redo for what this process did to stories. It never takes back somebody else's change. */
class History {
  private readonly done: Step[] = [];
  private readonly undone: Step[] = [];
  private recordedAt = 0;
  private lastId = 0;

  constructor(private readonly workspace: Workspace) {}

  record(step: NewStep): void {
    if (step.changes.length === 0) return;
    const action = currentAction();
    const last = this.done.at(-1);
    const isSameGesture =
      step.gesture && last?.gesture === step.gesture && Date.now() - this.recordedAt < GESTURE_MS;
    const continues =
      last?.story === step.story &&
      (isSameGesture || last.id === action?.step) &&
      !this.isApprovedSince(last);
    const changes = continues && joined(last.changes, step.changes);
    if (changes)
      Object.assign(last, { changes, title: step.title, approvals: this.approvalsOf({ ...step, changes }) });
    else this.done.push({ ...step, id: ++this.lastId, approvals: this.approvalsOf(step) });
    if (action) action.step = this.done.at(-1)?.id;
    if (this.done.length > LIMIT) this.done.shift();
    this.undone.length = 0;
    this.recordedAt = Date.now();
  }

  undo(choice: StepChoice): Promise<TakenBack> {
    return this.takeBack(this.done, this.undone, choice);
  }

  redo(choice: StepChoice): Promise<TakenBack> {
    return this.takeBack(this.undone, this.done, choice);
  }

  /** Read from disk, so that one made in a terminal or pulled from the team counts too. */
  private approvalsOf({ story, changes }: NewStep): Set<string> {
    const changed = changes.flatMap(({ file }) => /\/stories\/(\w+)\.yaml$/.exec(file)?.[1] ?? []);
    const names = [...new Set([story, ...changed])]
      .filter(Boolean)
      .flatMap((id) => this.workspace.list(`${this.workspace.specs}/locks/${id}`));
    return new Set(names.filter((name) => name.endsWith('.approval.json')));
  }

  private isApprovedSince(step: Step): boolean {
    return [...this.approvalsOf(step)].some((name) => !step.approvals.has(name));
  }

  private refuseIfApproved(step: Step, isUndo: boolean): void {
    if (!this.isApprovedSince(step)) return;
    throw new Failure(
      'approved-since',
      isUndo
        ? `An approval cannot be undone, only amended. The ${step.name} came before it, and stays.`
        : `The ${step.name} cannot be redone: the story has been approved since.`,
    );
  }

  /** A story that has been edited since keeps those edits, if they have nothing to do with this one. */
  private reverse({ file, content, expected = null }: FileChange): FileChange {
    const plain = { file, content: expected, expected: content };
    if (!file.startsWith(`${this.workspace.specs}/stories/`) || content === null || expected === null)
      return plain;
    const now = this.workspace.readText(file);
    if (now === null || now === content || typeof content !== 'string' || typeof expected !== 'string')
      return plain;
    const story = takeOutStep(parseStory(expected, file), parseStory(content, file), parseStory(now, file));
    return story ? { file, content: printStory(story), expected: now } : plain;
  }

  private async takeBack(from: Step[], to: Step[], choice: StepChoice): Promise<TakenBack> {
    await this.workspace.idle();
    const at = from.findLastIndex((step) => isChosen(step, choice));
    const [step] = at < 0 ? [] : from.splice(at, 1);
    if (!step) return { story: null };
    let changes: FileChange[] = [];
    try {
      await this.workspace.transact(() => {
        if (from === this.done) step.check?.();
        this.refuseIfApproved(step, from === this.done);
        changes = step.changes.map((change) => this.reverse(change));
        return changes;
      });
    } catch (error) {
      const code = error instanceof Failure && error.code;
      const isBuried = choice.step !== undefined && at < from.length;
      // A step that can never be taken back must not stand in the way of those before it.
      if (code === 'approved-since' && !choice.story && choice.step === undefined) from.unshift(step);
      else if (isBuried || (code !== 'changed-meanwhile' && code !== 'edited-since'))
        from.splice(at, 0, step);
      if (code !== 'changed-meanwhile') throw error;
      const cause = isBuried ? 'later work depends on it' : 'the story has been changed elsewhere since';
      throw new Failure(
        code,
        `The ${step.name} cannot be ${from === this.done ? 'undone' : 'redone'}: ${cause}.`,
      );
    }
    to.push({ ...step, changes, gesture: undefined });
    this.recordedAt = 0;
    return { story: step.story, step: step.name, title: step.title };
  }
}

export const historyOf = oncePer((workspace: Workspace) => new History(workspace));
