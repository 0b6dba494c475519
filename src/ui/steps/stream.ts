export const STREAM = {};
