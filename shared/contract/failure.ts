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

  constructor(
    readonly code: string,
    message: string,
    readonly place?: Place,
  ) {
    super(message);
  }
}

type ErrorListener = (error: unknown, command?: string) => void;

let onUnexpected: ErrorListener | undefined;

/** A failure has no stack, so this is a host's only chance to log one. */
export function reportUnexpectedTo(listener: ErrorListener): void {
  onUnexpected = listener;
}

export function failureOf(error: unknown, command?: string): FailureData {
  if (error instanceof Failure) {
    return { code: error.code, message: error.message, ...(error.place && { place: error.place }) };
  }
  if (error instanceof Error && error.name === 'AbortError')
    return { code: 'cancelled', message: 'Cancelled.' };
  onUnexpected?.(error, command);
  return { code: 'unexpected', message: error instanceof Error ? error.message : String(error) };
}

export function describePlace({ file, line }: Place): string {
  return line ? `${file}:${line}` : file;
}

export function describeFailure({ message, place }: FailureData): string {
  return place ? `${describePlace(place)}: ${message}` : message;
}
