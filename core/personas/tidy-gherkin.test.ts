import { expect, test } from 'vitest';
import { LANGUAGES } from '../../shared/gherkin/keywords';
import { parseScenario } from '../../shared/gherkin/parse-scenario';
import { tidyGherkin } from './tidy-gherkin';

const CLEAN = 'Scenario: Pay\n  Given a bill\n  When I pay\n  Then I get a receipt';

test.each([
  ['a code fence', `\`\`\`gherkin\n${CLEAN}\n\`\`\``],
  ['a Feature line', `# language: en\nFeature: Bills\n\n${CLEAN}`],
  ['no indentation and CRLF', CLEAN.replaceAll('\n  ', '\r\n')],
  ['escaped line ends', CLEAN.replaceAll('\n', '\\n')],
])('mends %s', (_name, written) => expect(tidyGherkin(written, 'en')).toBe(CLEAN));

test('leaves a doc string as it is', () => {
  const written = `${CLEAN}\n    """\n    Feature: paid\n       in full\n    """`;
  expect(tidyGherkin(written, 'en')).toBe(written);
});

test('puts English keywords into every language, with their meaning', () => {
  for (const language of LANGUAGES.keys()) {
    const { scenario } = parseScenario(tidyGherkin(CLEAN, language), language);
    expect(
      scenario?.steps.map(({ text }) => text),
      language,
    ).toEqual(['a bill', 'I pay', 'I get a receipt']);
  }
  expect(tidyGherkin(CLEAN, 'de')).toBe(
    'Szenario: Pay\n  Angenommen a bill\n  Wenn I pay\n  Dann I get a receipt',
  );
});
