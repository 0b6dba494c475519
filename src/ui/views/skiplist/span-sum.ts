import type { SkiplistFrame } from '../../../world/api';
import { count } from '../../kit/drawing/format';
import { type Span, sum } from '../../kit/drawing/shapes';
import type { SkiplistText } from './text';

/** How a search came by its rank: each marked link's span, and one term for the links that lie in gaps. */
export function spanSum(hops: NonNullable<SkiplistFrame['hops']>, text: SkiplistText): Span[] {
  const spans = (drawn: boolean): number[] =>
    hops.filter((hop) => hop.drawn === drawn).map(({ span }) => span);
  const [marked, hidden] = [spans(true), spans(false)];
  const line: Span[] = [
    { text: text.followed, font: 'note' },
    { text: marked.map((span) => count(span)).join(' + '), font: 'note', tone: 'visited' },
  ];
  if (hidden.length > 0)
    line.push({ text: ` + ${count(sum(hidden))}${text.hidden(hidden.length)}`, font: 'note' });
  if (hops.length > 1) line.push({ text: ` = ${count(sum([...marked, ...hidden]))}`, font: 'note' });
  return line;
}
