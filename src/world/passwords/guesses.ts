/** Passwords in lines that are mistyped, or that hold a script or a URL. */
import { type Span, suspectsIn } from '../../secrets/suspects';
import type { Word } from '../console/words';

const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** The part of a word that `span` covers, cut so that its quotes stay paired. */
function partOf(word: Word, span: Span): Span {
  const [start, end] = [Math.max(span.start, word.start), Math.min(span.end, word.end)];
  const opens = word.start + word.text.search(/["']|$/);
  if (end <= opens) return { start, end };
  if (start < opens) return { start, end: word.end };
  return {
    start: Math.max(start, opens + 1),
    end: Math.min(end, word.end - (word.fault === 'open' ? 0 : 1)),
  };
}

/** Spans in order, with those that overlap made one. */
function merged(spans: Span[]): Span[] {
  const whole: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = whole.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else whole.push({ ...span });
  }
  return whole;
}

/** What only looks like a password, word by word. Where one is `known` by its place, the rest of its command stays. */
export function guessesIn(line: string, words: Word[], known: Span[]): Span[] {
  const spans = merged(suspectsIn(line).filter((span) => !known.some((other) => overlap(span, other))));
  let at = 0;
  return spans.flatMap((span) => {
    while (at < words.length && words[at]!.end <= span.start) at++;
    let until = at;
    while (until < words.length && words[until]!.start < span.end) until++;
    return words.slice(at, until).map((word) => partOf(word, span));
  });
}
