export const briefsCommands = {};
