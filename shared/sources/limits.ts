import { Failure } from '../contract/failure';

/** The most characters of each kind of source that go to the personas for one story. */
export const BUDGET = {
  attachments: 30_000,
  named: 20_000,
  authorities: 20_000,
  decisions: 5000,
  scenarios: 8000,
  steps: 10_000,
  glossary: 12_000,
};

export const FILE_LIMITS = {
  attachments: 20,
  megabytes: 20,
  /** Hosted models take 5 MB of a picture, counted after it has grown by a third in base64. */
  pictureMegabytes: 3.5,
  pictures: 8,
  pages: 500,
  characters: 2_000_000,
};

/** For one round. */
export const CODE_BUDGET = { calls: 20, characters: 60_000 };

export function refuseLargeAttachment(file: string, bytes: number): void {
  if (bytes > FILE_LIMITS.megabytes * 2 ** 20)
    throw new Failure('too-large', `This file is larger than the limit of ${FILE_LIMITS.megabytes} MB.`, {
      file,
    });
}
