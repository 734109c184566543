export const personasCommands = {};
