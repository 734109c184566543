export { authoritiesChange, rankedPatterns, readAuthorities } from '../sources/authorities';
