export { findQuote } from '../../shared/sources/find-quotation';
