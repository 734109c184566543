export const lockCommands = {};
