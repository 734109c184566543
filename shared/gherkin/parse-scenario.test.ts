import { expect, test } from 'vitest';
import { parseGherkin } from './parse-scenario';

const parsedIn = (code, feature) => parseGherkin(`# language: ${code}\n${feature}: Ferry\n`);

test.each([
  ['no-NO', 'Egenskap', 'no'],
  ['de-Latn-CH', 'Funktionalität', 'de'],
  ['sr-Latn-RS', 'Funkcionalnost', 'sr-Latn'],
  ['zh-CN', '功能', 'zh-CN'],
])('the language line %s, above “%s”, is read as %s', (code, feature, language) => {
  expect(parsedIn(code, feature).parsed.feature.language).toBe(language);
});

test.each(['no-such', 'no-NO-way', 'xx-NO'])('%s is no language with a region', (code) => {
  expect(parsedIn(code, 'Egenskap').faults[0]).toMatchObject({
    line: 1,
    message: expect.stringContaining(code),
  });
});
