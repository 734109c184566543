export { bestPassages } from '../sources/best-excerpts';
