import { useApp } from '../client/app-state';

export function followTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const theme = useApp.getState().state?.profile.theme ?? 'system';
    document.documentElement.dataset.theme = theme === 'system' ? (system.matches ? 'dark' : 'light') : theme;
  };
  system.addEventListener('change', apply);
  useApp.subscribe(apply);
  apply();
}
