export const SCRIPT = {};
