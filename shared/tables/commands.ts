export const tablesCommands = {};
