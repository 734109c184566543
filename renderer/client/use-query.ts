import { useCallback, useEffect, useState } from 'react';
import type { CommandName, Input, Output } from '../../shared/api/commands';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import { call } from './call';
import { transport } from './transport';

interface Answer<T> {
  data?: T;
  failure?: FailureData;
}

interface QueryOptions {
  /** Which changed files make it ask again. By default, any. */
  watches?: (file: string) => boolean;
}

const SETTLE_MS = 150;

/** A command's answer, kept fresh as files change. With null for input it asks nothing. */
export function useQuery<N extends CommandName>(
  name: N,
  input: Input<N> | null,
  { watches }: QueryOptions = {},
): Answer<Output<N>> & { reload: () => void } {
  const key = JSON.stringify(input);
  const [answer, setAnswer] = useState<Answer<Output<N>> & { key?: string }>({});
  const [asked, setAsked] = useState(0);
  const [watched] = useState(() => watches);
  const reload = useCallback(() => setAsked((count) => count + 1), []);

  useEffect(() => {
    if (key === 'null') return;
    const controller = new AbortController();
    const settle = (next: Answer<Output<N>>): void => {
      if (!controller.signal.aborted) setAnswer({ ...next, key });
    };
    call(name, JSON.parse(key) as Input<N>, { signal: controller.signal }).then(
      (data) => settle({ data }),
      (error: unknown) => settle({ failure: failureOf(error) }),
    );
    return () => controller.abort();
  }, [name, key, asked]);

  useEffect(() => {
    let timer: number | undefined;
    const unsubscribe = transport.subscribe((event) => {
      if (event.type !== 'changed' || (watched && event.files.length > 0 && !event.files.some(watched)))
        return;
      clearTimeout(timer);
      timer = window.setTimeout(reload, SETTLE_MS);
    });
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, [reload, watched]);

  return answer.key === key ? { data: answer.data, failure: answer.failure, reload } : { reload };
}
