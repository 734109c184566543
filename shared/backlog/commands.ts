export const backlogCommands = {};
