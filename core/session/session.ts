import type { AppEvent } from '../../shared/api/transport';
import { Failure } from '../../shared/contract/failure';
import type { Stamp } from '../../shared/story/item';
import { workspaceAround } from '../gate/root';
import type { Host } from '../workspace/host';
import { POINTER_FILE } from '../workspace/locate';
import { UserSettings } from '../workspace/user-settings';
import { Workspace, type Notice } from '../workspace/workspace';

const NOTICE_KEPT_MS = 30_000;

/** Starts to watch a workspace, and returns the way to stop. */
type Watch = (session: Session, workspace: Workspace) => () => Promise<void>;

/** One user with at most one open workspace: a window, a browser host or a run of the command. */
export class Session {
  readonly user: UserSettings;
  /** The name of the coding agent that acts here in the user's place. It can call only what anyone may. */
  agent?: string;
  private opened?: Workspace;
  private stopWatching?: ReturnType<Watch>;
  private lastNotice?: { event: AppEvent; until: number };
  private readonly listeners = new Set<(event: AppEvent) => void>();

  constructor(
    readonly host: Host,
    /** Left out by a host that ends after one command. */
    private readonly watch?: Watch,
  ) {
    this.user = new UserSettings(host.configFolder);
  }

  /** The open workspace, or else the one at or above the host's folder. It follows its specs folder. */
  get workspaceIfAny(): Workspace | undefined {
    if (this.opened?.hasMoved) {
      this.open(this.opened.root);
      this.emit({ type: 'opened' });
      this.emit({ type: 'changed', files: [] });
    }
    const root = !this.opened && this.host.folder ? workspaceAround(this.host.folder) : undefined;
    return root ? this.open(root) : this.opened;
  }

  get workspace(): Workspace {
    const workspace = this.workspaceIfAny;
    // Read as empty, it would pass for a workspace without stories or approvers. The command line's gate judges that itself.
    if (this.host.kind !== 'cli' && workspace?.isMissing) {
      throw new Failure(
        'no-workspace',
        `The specs folder, ${workspace.specs}/, is missing or has lost its settings. If it was renamed, name the new folder in ${POINTER_FILE}, as in {"format": 1, "specs": "new-name"}. Otherwise bring it back from git.`,
      );
    }
    if (workspace) return workspace;
    throw new Failure(
      'no-workspace',
      this.host.folder
        ? `There is no workspace in ${this.host.folder} or above it. Run “amigos init” to make one.`
        : 'Open a folder first.',
    );
  }

  open(root: string): Workspace {
    const workspace = new Workspace(
      root,
      (files) => this.emit({ type: 'changed', files }),
      this.host.kind === 'cli' ? undefined : (notice) => this.notify(notice),
    );
    void this.close();
    this.opened = workspace;
    this.stopWatching = this.watch?.(this, workspace);
    return workspace;
  }

  /** No command may see half of a write that a crash cut short. */
  async finishInterruptedWrite(): Promise<void> {
    try {
      await this.workspaceIfAny?.finishInterruptedWrite();
    } catch {
      // A command that needs this workspace meets the same fault and reports it; others must still run.
    }
  }

  /** Stops watching, and resolves once the writes under way are on disk. */
  async close(): Promise<void> {
    const { opened, stopWatching } = this;
    this.opened = this.stopWatching = undefined;
    await stopWatching?.();
    await opened?.idle();
  }

  /** Who is acting now: `as`, or else the user. An agent acts under its own name, whatever it asks for. */
  stamp(as?: string): Stamp {
    const by = this.agent ?? (as?.trim() || this.user.profile(this.opened?.root).name);
    return { by, at: new Date().toISOString() };
  }

  subscribe(listener: (event: AppEvent) => void): () => void {
    this.listeners.add(listener);
    if (this.lastNotice && Date.now() < this.lastNotice.until) listener(this.lastNotice.event);
    return () => this.listeners.delete(listener);
  }

  /** A page's first call finishes an interrupted save, and may come before the page listens. */
  private notify(notice: Notice): void {
    this.lastNotice = { event: { type: 'notice', ...notice }, until: Date.now() + NOTICE_KEPT_MS };
    this.emit(this.lastNotice.event);
  }

  emit(event: AppEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
