/** Scrolls the pane alone: `scrollIntoView` would also drag a phone's page away from the stage. */
export function revealIn(pane: Element | null, part: Element | null): void {
  if (!pane || !part) return;
  const [outer, inner] = [pane.getBoundingClientRect(), part.getBoundingClientRect()];
  pane.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
}
