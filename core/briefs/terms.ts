export { termsOf } from '../sources/terms';
