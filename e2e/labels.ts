/**
 * Runs in the page. Lists the labels on the stage that are under `least` pixels, cut off, or on top of one
 * another. Text that its own box scrolls to is not cut off.
 */
export function faultyLabels(least: number): string[] {
  type Box = Record<'left' | 'right' | 'top' | 'bottom', number>;
  /** In pixels: glyphs do not reach the edges of their boxes. */
  const SLACK = 1.5;
  /** Letters reach about this share of the font's size above and below the middle of their line. */
  const INK = 0.38;
  const stage = document.getElementById('stage')!;
  const faults = new Set<string>();
  const labels: (Box & { words: string; owner: Element })[] = [];

  const common = (a: Box, b: Box): Box => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box: Box): boolean => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const juts = (box: Box, from: Box): boolean =>
    Math.max(from.left - box.left, box.right - from.right, from.top - box.top, box.bottom - from.bottom) >
    SLACK;

  /** Null for what is only read out. */
  function windowsOf(element: Element): { box: Box; scrolls: boolean }[] | null {
    const windows = [];
    for (let at = element; at !== stage.parentElement; at = at.parentElement!) {
      const { overflow, clipPath } = getComputedStyle(at);
      if (clipPath === 'inset(50%)') return null;
      if (overflow !== 'visible')
        windows.push({ box: at.getBoundingClientRect(), scrolls: /auto|scroll/.test(overflow) });
    }
    return windows;
  }

  const walker = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [element, words] = [node.parentElement!, node.textContent!.trim()];
    if (!words || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    const windows = windowsOf(element);
    if (!windows) continue;
    const matrix = element instanceof SVGGraphicsElement ? element.getScreenCTM() : null;
    const size =
      parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    const range = new Range();
    range.setStart(node, node.textContent!.indexOf(words));
    range.setEnd(node, range.startOffset + words.length);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const middle = (top + bottom) / 2;
      let box: Box = { left, right, top: middle - size * INK, bottom: middle + size * INK };
      if (!hasArea(box)) continue;
      if (size < least - 0.05) faults.add(`${size.toFixed(1)} px: “${words}”`);
      for (const { box: frame, scrolls } of windows) {
        if (!scrolls && hasArea(box) && juts(box, frame)) faults.add(`cut off: “${words}”`);
        box = common(box, frame);
      }
      const owner = element.closest('text') ?? element;
      for (const other of labels)
        if (other.owner !== owner && hasArea(common(box, other)))
          faults.add(`“${words}” over “${other.words}”`);
      labels.push({ ...box, words, owner });
    }
  }
  return labels.length > 0 ? [...faults] : ['no label at all'];
}
