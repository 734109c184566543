import { isTyping, runAction, showOverlay, type ActionName } from './actions';
import { useApp } from './app-state';
import { useNavigation } from './navigation';

export const MODIFIER = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

function isCovered(): boolean {
  return document.querySelector('[role=dialog], [role=menu]') !== null;
}

/** A bare key is a shortcut only when nothing else could want it. */
export function isBareKey(event: KeyboardEvent): boolean {
  const claimed = event.target instanceof Element && event.target.closest('select, [role=grid]');
  return !(
    event.defaultPrevented ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    isTyping(event.target) ||
    claimed ||
    isCovered()
  );
}

function actionFor(event: KeyboardEvent): ActionName | undefined {
  const key = event.key.toLowerCase();
  if (isBareKey(event)) return key === 'n' ? 'new-story' : key === '?' ? 'shortcuts' : undefined;
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented || isCovered())
    return undefined;
  if (key === 'k') return 'palette';
  if (isTyping(event.target)) return undefined;
  if (key === 'z') return event.shiftKey ? 'redo' : 'undo';
  return key === 'y' ? 'redo' : undefined;
}

/** Shortcuts, and the two ways to bring stories in without a button: dropping files and pasting text. */
export function followInput(): void {
  const canImport = (): boolean => Boolean(useApp.getState().state?.workspace) && !isCovered();
  addEventListener('keydown', (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    runAction(action);
  });
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    if (canImport()) showOverlay({ name: 'import', files });
  });
  addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain');
    const onBacklog = useNavigation.getState().route.screen === 'stories';
    if (text?.trim() && onBacklog && !isTyping() && canImport()) showOverlay({ name: 'import', text });
  });
}
