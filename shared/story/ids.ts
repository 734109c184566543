// Lower case only, for file systems that ignore case; no letters that pass for digits.
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

export const ID_PATTERN = /^[a-z0-9]{3,32}$/;

/** Short and random, so two branches never mint the same one. It starts with a letter, so YAML reads it as text. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte, at) => ALPHABET[at === 0 ? 10 + (byte % 22) : byte % 32]).join('');
}
