import { Failure } from '../contract/failure';

// What Windows refuses in a name, and what no runner looks into.
const UNUSABLE = /[<>:"|?*\p{Cc}]|^\.|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d|node_modules)$/iu;

/** A folder within the features folder, written with plain slashes. */
export function featureFolder(written: string): string {
  const names = written
    .split(/[\\/]/)
    .map((name) => name.trim())
    .filter(Boolean);
  const unusable = names.find((name) => UNUSABLE.test(name));
  if (unusable === undefined) return names.join('/');
  throw new Failure(
    'invalid-input',
    `“${unusable}” cannot be a folder within the features folder. Use a plain name, such as billing/refunds.`,
  );
}
