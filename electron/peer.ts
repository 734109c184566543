import { Failure, failureOf, type FailureData } from '../shared/contract/failure';

export interface RequestOptions {
  signal?: AbortSignal;
  onProgress?: (progress: never) => void;
}

export interface RequestContext {
  signal: AbortSignal;
  progress(progress: unknown): void;
}

type Methods<T> = Record<keyof T, (input: never, answering: RequestContext) => unknown>;

export type Message = { id: number } & (
  | { kind: 'ask'; method: string; input: unknown }
  | { kind: 'abort' }
  | { kind: 'progress' | 'answer'; value: unknown }
  | { kind: 'failure'; failure: FailureData }
);

interface Waiting extends RequestOptions {
  resolve(value: never): void;
  reject(error: unknown): void;
}

/** One end of the line between the main process and core's. Each can call the other's methods. */
export class Peer<Theirs extends Methods<Theirs>> {
  private lastId = 0;
  private ended?: Failure;
  private readonly waiting = new Map<number, Waiting>();
  private readonly answering = new Map<number, AbortController>();

  constructor(
    private readonly post: (message: Message) => void,
    private readonly own: object,
  ) {}

  async ask<Name extends keyof Theirs & string>(
    method: Name,
    input: Parameters<Theirs[Name]>[0],
    { signal, onProgress }: RequestOptions = {},
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    if (this.ended) throw this.ended;
    signal?.throwIfAborted();
    const id = ++this.lastId;
    const abort = (): void => this.send({ kind: 'abort', id });
    signal?.addEventListener('abort', abort);
    try {
      return await new Promise<never>((resolve, reject) => {
        this.waiting.set(id, { resolve, reject, onProgress });
        this.send({ kind: 'ask', id, method, input });
      });
    } finally {
      this.waiting.delete(id);
      signal?.removeEventListener('abort', abort);
    }
  }

  /** Asks without waiting, for news that needs no answer. */
  tell<Name extends keyof Theirs & string>(method: Name, input: Parameters<Theirs[Name]>[0]): void {
    this.ask(method, input).catch(() => undefined);
  }

  receive(message: Message): void {
    const waiting = this.waiting.get(message.id);
    switch (message.kind) {
      case 'ask':
        return void this.answer(message.id, message.method, message.input);
      case 'abort':
        return this.answering.get(message.id)?.abort();
      case 'progress':
        return waiting?.onProgress?.(message.value as never);
      case 'answer':
        return waiting?.resolve(message.value as never);
      case 'failure':
        return waiting?.reject(
          new Failure(message.failure.code, message.failure.message, message.failure.place),
        );
    }
  }

  /** The other end is gone: fails what waits for it, and stops what it asked for. */
  end(why: Failure): void {
    this.ended = why;
    for (const { reject } of this.waiting.values()) reject(why);
    for (const controller of this.answering.values()) controller.abort();
  }

  private send(message: Message): void {
    if (!this.ended) this.post(message);
  }

  private async answer(id: number, method: string, input: unknown): Promise<void> {
    const controller = new AbortController();
    this.answering.set(id, controller);
    const progress = (value: unknown): void => this.send({ kind: 'progress', id, value });
    try {
      const value: unknown = await Reflect.get(this.own, method)(input, {
        signal: controller.signal,
        progress,
      });
      this.send({ kind: 'answer', id, value });
    } catch (error) {
      this.send({ kind: 'failure', id, failure: failureOf(error) });
    } finally {
      this.answering.delete(id);
    }
  }
}
