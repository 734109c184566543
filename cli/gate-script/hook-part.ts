// The part of gate.cjs that holds the hook.
import { AstBuilder, compile, dialects, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';

export { runHook } from './run-hook';

/** Only what the other commands use, so that the rest of the library stays out of the script. */
export const gherkin = { AstBuilder, compile, dialects, GherkinClassicTokenMatcher, Parser };
