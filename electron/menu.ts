import {
  app,
  Menu,
  type ContextMenuParams,
  type MenuItemConstructorOptions as Item,
  type WebContents,
} from 'electron';
import type { MenuAction } from '../shared/api/transport';
import type { AppState } from '../shared/api/workspace';

export interface MenuTargets {
  run(action: MenuAction): void;
  open(folder: string): void;
  openErrorLog(): void;
}

const isMac = process.platform === 'darwin';
const LINE: Item = { type: 'separator' };
const CLIPBOARD: Item[] = [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }];

const only = (condition: boolean, ...items: Item[]): Item[] => (condition ? items : []);

export function showMenuBar(state: AppState | undefined, { run, open, openErrorLog }: MenuTargets): void {
  const always = (id: MenuAction, label: string, accelerator?: string): Item => ({
    id,
    label,
    accelerator,
    click: () => run(id),
  });
  const inWorkspace = (...item: Parameters<typeof always>): Item => ({
    ...always(...item),
    enabled: Boolean(state?.workspace),
  });
  // The page hears these keys itself.
  const shownOnly = (item: Item): Item => ({ ...item, registerAccelerator: false });
  const settings = inWorkspace('settings', 'Settings…', 'CmdOrCtrl+,');
  // A single & in a label marks its access key.
  const recent = (state?.recent ?? []).map((folder): Item => ({
    label: folder.replaceAll('&', '&&'),
    click: () => open(folder),
  }));

  const template: Item[] = [
    ...only(isMac, {
      label: app.name,
      submenu: [
        { role: 'about' },
        LINE,
        settings,
        LINE,
        { role: 'services' },
        LINE,
        { role: 'hide' },
        { role: 'hideOthers' },
        { role: 'unhide' },
        LINE,
        { role: 'quit' },
      ],
    }),
    {
      label: '&File',
      submenu: [
        inWorkspace('new-story', 'New Story', 'CmdOrCtrl+N'),
        inWorkspace('import', 'Import Stories…', 'CmdOrCtrl+Shift+I'),
        LINE,
        always('open-folder', 'Open Folder…', 'CmdOrCtrl+O'),
        { id: 'recent', label: 'Open Recent', enabled: recent.length > 0, submenu: recent },
        always('join', 'Join a Team…'),
        always('open-example', 'Open the Example'),
        inWorkspace('close-workspace', 'Close Workspace'),
        LINE,
        ...(isMac ? [{ role: 'close' } as const] : [settings, LINE, { role: 'quit' } as const]),
      ],
    },
    {
      label: '&Edit',
      submenu: [
        shownOnly(inWorkspace('undo', 'Undo', 'CmdOrCtrl+Z')),
        shownOnly(inWorkspace('redo', 'Redo', 'CmdOrCtrl+Shift+Z')),
        LINE,
        ...CLIPBOARD,
      ],
    },
    {
      label: '&View',
      submenu: [
        shownOnly(inWorkspace('palette', 'Search and Commands…', 'CmdOrCtrl+K')),
        LINE,
        inWorkspace('backlog', 'Stories', 'CmdOrCtrl+1'),
        inWorkspace('inbox', 'Inbox', 'CmdOrCtrl+2'),
        inWorkspace('gate', 'Locks', 'CmdOrCtrl+3'),
        LINE,
        { role: 'resetZoom' },
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=' },
        { role: 'zoomOut' },
        LINE,
        { role: 'togglefullscreen' },
        ...only(!app.isPackaged, { role: 'reload' }, { role: 'toggleDevTools', accelerator: 'F12' }),
      ],
    },
    ...only(isMac, { role: 'windowMenu' }),
    {
      role: 'help',
      label: '&Help',
      submenu: [
        always('shortcuts', 'Keyboard Shortcuts'),
        { id: 'error-log', label: 'Open Error Log', click: openErrorLog },
        ...only(!isMac, { role: 'about' }),
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

export function showContextMenu(
  page: WebContents,
  { isEditable, selectionText, dictionarySuggestions }: ContextMenuParams,
): void {
  const spellings = dictionarySuggestions.map((label): Item => ({
    label,
    click: () => page.replaceMisspelling(label),
  }));
  const items = isEditable
    ? [...spellings, ...only(spellings.length > 0, LINE), ...CLIPBOARD]
    : only(Boolean(selectionText), { role: 'copy' });
  if (items.length > 0) Menu.buildFromTemplate(items).popup();
}
