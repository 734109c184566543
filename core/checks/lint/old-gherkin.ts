import { dialects } from '@cucumber/gherkin';

/** The build puts this in place of the parser that gherkin-lint brings along. Its rules want only the keywords. */
export default { dialects: (): typeof dialects => dialects };
