import type { Gap } from '../../../world/api';
import { clamp, isGap, sum, withoutGaps } from './shapes';

/** Keeps `most` neighbours round the last element `inHand`, or the first ones. A gap at each end counts the rest. */
export function around<T extends { gap?: false }>(
  elements: (T | Gap)[],
  most: number,
  inHand: (element: T) => unknown,
): (T | Gap)[] {
  const all = withoutGaps(elements);
  if (all.length <= most) return elements;
  const first = clamp(all.findLastIndex(inHand) - Math.floor((most - 1) / 2), 0, all.length - most);
  const [from, to] = [elements.indexOf(all[first]!), elements.indexOf(all[first + most - 1]!) + 1];
  const gap = (id: string, left: (T | Gap)[]): Gap[] =>
    left.length > 0
      ? [{ gap: true, id, count: sum(left.map((each) => (isGap(each) ? each.count : 1))) }]
      : [];
  return [
    ...gap('before', elements.slice(0, from)),
    ...elements.slice(from, to),
    ...gap('after', elements.slice(to)),
  ];
}
