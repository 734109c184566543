export const checksCommands = {};
