export function turn(_direction: 1 | -1): void {}
