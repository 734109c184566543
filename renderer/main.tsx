import './ui/tokens.css';
import './ui/base.css';
import './ui/controls.css';
import './ui/overlays.css';
import './client/no-eval';
import './client/log-errors';
import { createRoot } from 'react-dom/client';
import { App } from './app/app';
import { loadAppState } from './client/app-state';
import { followEvents } from './app/follow-events';
import { followInput } from './app/follow-input';
import { followTheme } from './app/theme';
import { takeBackEditSince } from './story/story-actions';
import { actOnce } from './ui/act-once';
import { keepFocus } from './ui/keep-focus';
import { ignoreStrayKeys } from './ui/stray-keys';

actOnce();
ignoreStrayKeys((moment) => void takeBackEditSince(moment));
keepFocus();
followTheme();
followEvents();
followInput();
void loadAppState();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
