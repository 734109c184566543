import { useRef, useState } from 'react';
import { failureOf, type FailureData } from '../../shared/contract/failure';

interface Action {
  busy: boolean;
  /** Show it with `FailureNotice`, beside what the user typed. */
  failure?: FailureData;
  run: (work: () => Promise<unknown>) => void;
}

/** The state of a form's button. While one piece of work runs, it starts no other. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  const running = useRef(false);
  const run: Action['run'] = (work) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    work()
      .finally(() => (running.current = false))
      .then(
        () => setState({ busy: false }),
        (error: unknown) => {
          const failure = failureOf(error);
          setState({ busy: false, failure: failure.code === 'cancelled' ? undefined : failure });
        },
      );
  };
  return { ...state, run };
}
