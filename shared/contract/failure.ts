export interface Place {
  file: string;
  line?: number;
}

/** The one shape that a failure has in every host. */
export interface FailureData {
  code: string;
  message: string;
  place?: Place;
}

export class Failure extends Error {
  override readonly name = 'Failure';

  /** Two bundles in one process each have this class, and must know each other's failures. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (this !== Failure) return Function.prototype[Symbol.hasInstance].call(this, value);
    return value instanceof Error && value.name === 'Failure';
  }

  constructor(
    readonly code: string,
    message: string,
    readonly place?: Place,
  ) {
    super(message);
  }
}

export function failureOf(error: unknown): FailureData {
  if (error instanceof Failure) {
    return { code: error.code, message: error.message, ...(error.place && { place: error.place }) };
  }
  if (error instanceof Error && error.name === 'AbortError')
    return { code: 'cancelled', message: 'Cancelled.' };
  return { code: 'unexpected', message: error instanceof Error ? error.message : String(error) };
}

export function describePlace({ file, line }: Place): string {
  return line ? `${file}:${line}` : file;
}

export function describeFailure({ message, place }: FailureData): string {
  return place ? `${describePlace(place)}: ${message}` : message;
}
