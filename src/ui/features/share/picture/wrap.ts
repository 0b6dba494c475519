/** Breaks between words, which in Chinese have no spaces. What does not fit in `limit` lines becomes `…`. */
export function wrap(text: string, fits: (line: string) => boolean, limit: number): string[] {
  const words = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(text)];
  const pieces = words.flatMap(({ segment }) => (fits(`${segment}…`) ? [segment] : Array.from(segment)));
  const lines = [''];
  for (const piece of pieces) {
    const line = lines.at(-1)!;
    const last = lines.length === limit;
    // A line never begins with a space or a closing mark.
    if (fits(line + piece) || (fits(line) && /^[\s,.:;!?)”，。、：；！？）]$/.test(piece)))
      lines[lines.length - 1] += piece;
    else if (last) return [...lines.slice(0, -1), `${line.trimEnd()}…`];
    else lines.push(piece.trimStart());
  }
  return lines;
}
