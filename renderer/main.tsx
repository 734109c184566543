import './ui/tokens.css';
import './ui/base.css';
import './ui/controls.css';
import './ui/overlays.css';
import './app/no-eval';
import { createRoot } from 'react-dom/client';
import { App } from './app/app';
import { loadAppState } from './app/app-state';
import { followEvents } from './app/follow-events';
import { followInput } from './app/keyboard';
import { followTheme } from './app/theme';

followTheme();
followEvents();
followInput();
void loadAppState();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
