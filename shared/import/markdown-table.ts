export { tableLines as markdownTable } from '../markdown/print';
