import { skipToken, useQuery } from '@tanstack/react-query';
import { useCallback, useMemo, useState } from 'react';
import type { CommandName, Input, Output } from '../../shared/api/commands';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import { call } from './call';
import { queryClient, refresh } from './query-client';

interface Answer<T> {
  data?: T;
  failure?: FailureData;
}

interface QueryOptions {
  /** For what can change outside the watched files, while the user is in another window. */
  refetchOnWindowFocus?: boolean;
  /** Keeps the last answer beside a failure. */
  keepOnFailure?: boolean;
  /** Waits this long before it asks, in case the input changes again. */
  pauseMs?: number;
}

/** A command's answer, kept fresh as files change. With null for input it asks nothing. */
export function useCoreQuery<N extends CommandName>(
  name: N,
  input: Input<N> | null,
  { refetchOnWindowFocus = false, keepOnFailure, pauseMs }: QueryOptions = {},
): Answer<Output<N>> & { reload: () => void } {
  const { data, error, isFetchedAfterMount } = useQuery(
    {
      queryKey: [name, input],
      queryFn:
        input === null
          ? skipToken
          : async ({ signal }) => {
              if (pauseMs) await new Promise((resolve) => setTimeout(resolve, pauseMs));
              // Wrapped, since a query may not answer with undefined and a command may.
              return { output: await call(name, input, { signal }) };
            },
      refetchOnWindowFocus,
    },
    queryClient,
  );
  const failure = useMemo(() => (error ? failureOf(error) : undefined), [error]);
  const reload = useCallback(() => void refresh({ queryKey: [name] }), [name]);
  // What another screen was told earlier may be outdated, and must not be shown, saved or approved here.
  if (!isFetchedAfterMount) return { reload };
  return { data: failure && !keepOnFailure ? undefined : data?.output, failure, reload };
}

/** What is cached for a command, if it is on screen. */
export function cachedAnswer<N extends CommandName>(name: N, input: Input<N>): Output<N> | undefined {
  return queryClient.getQueryData<{ output: Output<N> }>([name, input])?.output;
}

/** Shows an answer that came by another command, in place of any older one that is under way. */
export function setAnswer<N extends CommandName>(name: N, input: Input<N>, output: Output<N>): void {
  void queryClient.cancelQueries({ queryKey: [name, input] });
  queryClient.setQueryData([name, input], { output });
}

const TYPING_MS = 250;

/** For input that is being typed: it asks at each pause, and the last good answer stays up meanwhile. */
export function useDebouncedQuery<N extends CommandName>(name: N, input: Input<N> | null): Answer<Output<N>> {
  const { data, failure } = useCoreQuery(name, input, { pauseMs: TYPING_MS });
  const [last, setLast] = useState<Answer<Output<N>>>({});
  if (failure ? failure !== last.failure : data && (data !== last.data || last.failure))
    setLast({ data: data ?? last.data, failure });
  return last;
}
