export { idTagsIn, storyIdsIn, storyTag } from '../gherkin/id-tags';
