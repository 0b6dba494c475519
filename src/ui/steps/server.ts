export const SERVER = {};
