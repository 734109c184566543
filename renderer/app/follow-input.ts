import { isTicketLinks } from '../../shared/trackers/links';
import { useApp } from '../client/app-state';
import { showOverlay, useNavigation } from '../client/navigation';
import { isBareKey, isCovered, isTyping, shortcutOf } from '../ui/keyboard';
import { runAction, type ActionName } from './actions';

function actionFor(event: KeyboardEvent): ActionName | undefined {
  const key = event.key.toLowerCase();
  if (isBareKey(event))
    return shortcutOf(event) === 'N' ? 'new-story' : key === '?' ? 'shortcuts' : undefined;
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
    const onBacklog = useNavigation.getState().route.screen === 'backlog';
    if (!text?.trim() || !onBacklog || isTyping() || !canImport()) return;
    showOverlay(isTicketLinks(text) ? { name: 'pull', from: text.trim() } : { name: 'import', text });
  });
}
