export const guardCommands = {};
