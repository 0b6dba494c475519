/** FNV-1a, going on from `state`. It is part of the saved format. */
export function fnv(text: string, state = 0x811c9dc5): number {
  for (let i = 0; i < text.length; i++) state = Math.imul(state ^ text.charCodeAt(i), 0x01000193);
  return state >>> 0;
}
