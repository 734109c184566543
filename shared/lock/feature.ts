export { readFeature } from '../gherkin/read-feature';
export type { Placed } from '../gherkin/walk';
