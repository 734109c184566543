export { passageNow, sourceChanged } from '../sources/source-changed';
