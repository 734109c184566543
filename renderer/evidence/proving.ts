import { create } from 'zustand';
import type { Input } from '../../shared/api/commands';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import type { Proof } from '../../shared/evidence/proof';
import { call } from '../client/call';

type ProveRequest = Input<'evidence.prove'>;

interface Proving {
  /** Set for as long as it runs. */
  running?: { doing: string; cancel: () => void };
  proof?: Proof;
  failure?: FailureData;
}

/** Each story's run. It lives outside the tab, so that it goes on while the user looks elsewhere. */
export const useProving = create<Record<string, Proving | undefined>>(() => ({}));

export async function prove(story: string, request: ProveRequest): Promise<void> {
  const controller = new AbortController();
  const show = (proving: Proving): void => useProving.setState({ [story]: proving });
  const onProgress = (doing: string): void => show({ running: { doing, cancel: () => controller.abort() } });
  onProgress('Copying the code');
  try {
    show({
      proof: await call(
        'evidence.prove',
        { ...request, stories: [story] },
        { signal: controller.signal, onProgress },
      ),
    });
  } catch (error) {
    const failure = failureOf(error);
    show(failure.code === 'cancelled' ? {} : { failure });
  }
}
