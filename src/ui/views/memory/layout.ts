/** The Memory view's pictures, each under its headline. */
import type { KeyRef, MemoryFrame, Series } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import type { Drawing, Options } from '../../kit/drawing/shapes';
import { headed, percent } from '../board/marks';
import type { Picture } from '../board/pictures';
import { layoutBytes, layoutCounting, layoutTopKeys } from './bytes';
import { layoutFreeing, layoutHistory } from './history';
import { totalOf } from './rows';
import { clientsWeigh, layoutShares, partsOf } from './shares';
import { layoutSlabs, slabsHeadline } from './slabs';
import { memoryText } from './text';

interface Subject {
  frame: MemoryFrame;
  series: Series | null;
  live: boolean;
  open: (key: KeyRef) => void;
}

export function layoutMemory(
  picture: Picture<'memory'>,
  { frame, series, live, open }: Subject,
  options: Options,
): Drawing {
  const { says } = memoryText[options.language];
  const { census, countedAt, counting, lazyFree, used, rss } = frame;
  if (picture === 'slabs')
    return headed(slabsHeadline(frame, options), options, (rest) => layoutSlabs(frame, rest));
  if (picture === 'time')
    return headed(says.held(byteSize(used), byteSize(rss)), options, (rest) => layoutHistory(frame, rest));
  if (picture === 'freeing') {
    const { pending, freed } = lazyFree;
    const point = pending > 0 ? says.freeing : freed > 0 ? says.freed(freed) : says.unfreed;
    return headed(point, options, (rest) => layoutFreeing(frame, series, rest));
  }
  if (!census)
    return headed(says.counting, options, (rest) => layoutCounting(counting ?? (live ? 0 : null), rest));
  if (picture === 'keys') {
    const [first] = census.biggest;
    const point = first
      ? says.biggest(cut(first.key, 130, 'headline'), byteSize(totalOf(first)))
      : says.noKeys;
    return headed(point, options, (rest) => layoutTopKeys(census, countedAt, rest, open));
  }
  const part = clientsWeigh(census) ? 'clients' : 'data';
  return headed(says[part](percent(census.totals[part] / partsOf(census).whole)), options, (rest) =>
    options.details ? layoutBytes(census, countedAt, rest) : layoutShares(census, rest),
  );
}
