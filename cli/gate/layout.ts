/** Starts the line of gate.cjs that holds every command but the hook, in Brotli and Base64. */
export const PACKED = '//packed ';
/** Those commands use the hook's copy of it. */
export const SHARED_LIBRARY = '@cucumber/gherkin';
