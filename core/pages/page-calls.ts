import { z } from 'zod';
import type { Dispatch, Result } from '../../shared/api/transport';
import type { CallRequest } from '../../shared/api/wire';

export const callRequestSchema: z.ZodType<CallRequest> = z.object({
  id: z.string().max(100),
  name: z.string(),
  input: z.unknown(),
});

/** The commands that pages are running, so that they can be cancelled and waited for. */
export class PageCalls {
  private readonly running = new Set<{ id: string; controller: AbortController; result: Promise<Result> }>();

  constructor(private readonly dispatch: Dispatch) {}

  async run({ id, name, input }: CallRequest, onProgress: (progress: unknown) => void): Promise<Result> {
    const controller = new AbortController();
    const call = {
      id,
      controller,
      result: this.dispatch(name, input, { signal: controller.signal, onProgress }),
    };
    this.running.add(call);
    try {
      return await call.result;
    } finally {
      this.running.delete(call);
    }
  }

  cancel(id: string): void {
    for (const call of this.running) if (call.id === id) call.controller.abort();
  }

  /** Resolves once every command has cleaned up after itself. */
  async cancelAll(): Promise<void> {
    const calls = [...this.running];
    for (const { controller } of calls) controller.abort();
    await Promise.all(calls.map(({ result }) => result));
  }
}
