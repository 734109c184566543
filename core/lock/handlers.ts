import type { Domain } from '../handle';

const domain: Domain = { commands: {}, handlers: {} };
export default domain;
