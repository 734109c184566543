import { create } from 'zustand';
import type { AppState, Profile } from '../../shared/api/workspace';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import { attempt, call } from './call';

export const useApp = create<{ state?: AppState; failure?: FailureData }>(() => ({}));

export async function loadAppState(): Promise<void> {
  try {
    useApp.setState({ state: await call('workspace.state', {}), failure: undefined });
  } catch (error) {
    useApp.setState({ failure: failureOf(error) });
  }
}

/** Takes on the state that a workspace command answers with. Gives false, after saying why, if it failed. */
export async function changeAppState(work: Promise<AppState>): Promise<boolean> {
  const state = await attempt(work);
  if (state) useApp.setState({ state });
  return state !== undefined;
}

const NOBODY: Profile = { name: '', role: 'owner', theme: 'system' };

export function useProfile(): Profile {
  return useApp(({ state }) => state?.profile ?? NOBODY);
}
