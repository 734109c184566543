import {
  BookOpen,
  FileDown,
  FolderOpen,
  FolderX,
  Import,
  Ticket,
  Inbox,
  Keyboard,
  LayoutList,
  Plus,
  Redo2,
  Scale,
  Search,
  Settings,
  ShieldCheck,
  Undo2,
  Users,
  type LucideIcon,
} from 'lucide-react';
import type { MenuAction } from '../../shared/api/transport';
import { changeAppState, useApp } from '../client/app-state';
import { call } from '../client/call';
import { go, showOverlay } from '../client/navigation';
import { showJoining } from '../sharing/join-dialog';
import { saveReport } from '../story/save-report';
import { createStory, takeBack } from '../story/story-actions';
import { isTyping } from '../ui/keyboard';

// In a field, undo belongs to its text; anywhere else, to the story.
function undoOrRedo(direction: 'undo' | 'redo'): void {
  if (!isTyping()) return void takeBack(direction);
  const inputType = direction === 'undo' ? 'historyUndo' : 'historyRedo';
  const unhandled = document.activeElement?.dispatchEvent(
    new InputEvent('beforeinput', { inputType, bubbles: true, cancelable: true }),
  );
  if (unhandled) document.execCommand(direction);
}

export type ActionName = MenuAction | 'pull' | 'report' | 'rules';

export interface Action {
  label: string;
  icon: LucideIcon;
  keys?: string;
  /** By default it needs an open workspace. */
  needs?: 'nothing' | 'desktop' | 'a way back';
  run: () => void;
}

/** What menus, shortcuts and the command palette all offer. */
export const ACTIONS: Record<ActionName, Action> = {
  'new-story': { label: 'New story', icon: Plus, keys: 'N', run: () => void createStory() },
  import: { label: 'Import stories…', icon: Import, run: () => showOverlay({ name: 'import' }) },
  pull: { label: 'Pull from a tracker…', icon: Ticket, run: () => showOverlay({ name: 'pull' }) },
  backlog: { label: 'Go to stories', icon: LayoutList, run: () => go({ screen: 'backlog' }) },
  inbox: { label: 'Go to inbox', icon: Inbox, run: () => go({ screen: 'inbox' }) },
  rules: { label: 'Go to rules, to try a case', icon: Scale, run: () => go({ screen: 'rules' }) },
  gate: { label: 'Go to locks', icon: ShieldCheck, run: () => go({ screen: 'gate' }) },
  settings: { label: 'Settings', icon: Settings, run: () => go({ screen: 'settings', section: 'you' }) },
  report: { label: 'Save a report of all stories', icon: FileDown, run: () => void saveReport() },
  undo: { label: 'Undo', icon: Undo2, keys: 'Mod Z', run: () => undoOrRedo('undo') },
  redo: { label: 'Redo', icon: Redo2, keys: 'Mod Shift Z', run: () => undoOrRedo('redo') },
  palette: {
    label: 'Search and commands',
    icon: Search,
    keys: 'Mod K',
    run: () => showOverlay({ name: 'palette' }),
  },
  shortcuts: {
    label: 'Keyboard shortcuts',
    icon: Keyboard,
    keys: '?',
    needs: 'nothing',
    run: () => showOverlay({ name: 'shortcuts' }),
  },
  'open-folder': {
    label: 'Open a folder…',
    icon: FolderOpen,
    needs: 'desktop',
    run: () => void changeAppState(call('workspace.open', {})),
  },
  join: { label: 'Join a team…', icon: Users, needs: 'desktop', run: () => showJoining() },
  'open-example': {
    label: 'Open the example',
    icon: BookOpen,
    needs: 'nothing',
    run: () => void changeAppState(call('workspace.openExample', {})),
  },
  'close-workspace': {
    label: 'Close this workspace',
    icon: FolderX,
    needs: 'a way back',
    run: () => void changeAppState(call('workspace.close', {})),
  },
};

export function isAvailable({ needs }: Action): boolean {
  const { state } = useApp.getState();
  // A browser host always returns to the workspace that it serves, so there only one within its folder can be closed:
  // the example, or a clone.
  if (needs === 'a way back' && state?.host !== 'desktop')
    return (state?.workspace?.root.length ?? 0) > (state?.folder?.length ?? 0);
  return needs === 'nothing' || (needs === 'desktop' ? state?.host === 'desktop' : Boolean(state?.workspace));
}

export function runAction(name: ActionName): void {
  if (isAvailable(ACTIONS[name])) ACTIONS[name].run();
}
