import { Failure, type Place } from '../contract/failure';

export const LIMITS = {
  megabytes: 20,
  lines: 200_000,
  stories: 10_000,
  columns: 5000,
  draftCharacters: 200_000,
  nesting: 100,
};

export function tooLarge(what: string, place: Place): Failure {
  return new Failure('too-large', `${what} Nothing was imported.`, place);
}

export function refuseLargeFile(file: string, bytes: number): void {
  if (bytes > LIMITS.megabytes * 2 ** 20)
    throw tooLarge(`This file is larger than the limit of ${LIMITS.megabytes} MB.`, { file });
}

export function refuseManyStories(file: string, count: number): void {
  if (count > LIMITS.stories)
    throw tooLarge(`This file holds more than the limit of ${LIMITS.stories.toLocaleString('en')} stories.`, {
      file,
    });
}

export function tooDeep(language: 'HTML' | 'JSON', place: Place): Failure {
  return tooLarge(`This ${language} is nested deeper than the limit of ${LIMITS.nesting} levels.`, place);
}
