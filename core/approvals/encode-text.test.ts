import { expect, it } from 'vitest';
import { encodeLike } from './encode-text';

it.each([
  ['a new file', null, 'é', 'c3a9'],
  ['UTF-8', '61', 'é', 'c3a9'],
  ['UTF-8 with a BOM', 'efbbbf61', 'é', 'efbbbfc3a9'],
  ['UTF-16LE with a BOM', 'fffe6100', 'é', 'fffee900'],
  ['UTF-16BE with a BOM', 'feff0061', 'é', 'feff00e9'],
  ['UTF-16LE without one', '61006200', 'é', 'e900'],
  ['UTF-16BE without one', '00610062', 'é', '00e9'],
  ['Windows-1252', 'e9', 'a€é\x81', '6180e981'],
  ['Windows-1252, which lacks the letter', 'e9', 'éŁ', 'c3a9c581'],
])('writes like %s', (_, original, text, expected) => {
  expect(encodeLike(original && Buffer.from(original, 'hex'), text).toString('hex')).toBe(expected);
});
