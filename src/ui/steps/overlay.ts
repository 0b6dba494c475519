export const OVERLAY = {};
