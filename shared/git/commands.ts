export const gitCommands = {};
