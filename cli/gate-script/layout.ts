/** Starts the line of gate.cjs that holds the hook, as plain code. */
export const HOOK = '//hook ';
/** Starts the line that holds every other command, in Brotli and Base64. */
export const PACKED = '//packed ';
/** Those commands use the hook's copy of it. */
export const SHARED_LIBRARY = '@cucumber/gherkin';
