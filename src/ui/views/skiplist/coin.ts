import type { SkiplistFrame } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { type Cell, centred, type Item, type Label, type Span, spansWidth } from '../../kit/drawing/shapes';
import type { SkiplistText } from './text';

const COIN = 15;
const HEIGHT = 21;

/** The tosses that gave a node its height: one "up" for each level above the first, and then a "stop". */
export function coinItem(
  coin: NonNullable<SkiplistFrame['coin']>,
  details: boolean,
  text: SkiplistText,
): Item {
  const lead: Span[] = [{ text: text.coin, font: 'note' }];
  const outcome: Span[] = [{ text: text.height(coin.height), font: 'title', tone: 'new' }];
  if (details) outcome.push({ text: ` ${byteSize(coin.bytes)}`, font: 'small' });
  const start = 8 + spansWidth(lead) + 4;
  const end = start + coin.height * (COIN + 2) + 3;
  const width = end + spansWidth(outcome) + 8;
  const y = HEIGHT / 2;
  const cells: Cell[] = [{ x: 0, y: 0, width, height: HEIGHT, tone: 'new', look: 'panel' }];
  const labels: Label[] = [
    { x: start - 4, y, anchor: 'end', spans: lead },
    { x: end, y, anchor: 'start', spans: outcome },
  ];
  for (let toss = 1; toss <= coin.height; toss++) {
    const x = start + (toss - 1) * (COIN + 2);
    const tone = toss < coin.height ? 'new' : 'muted';
    cells.push({ x, y: y - COIN / 2, width: COIN, height: COIN, tone, look: 'round' });
    labels.push(centred(x + COIN / 2, y, toss < coin.height ? '↑' : '×', 'strong', tone));
  }
  return {
    id: 'coin',
    x: 0,
    y: 0,
    width,
    height: HEIGHT,
    cells,
    labels,
    data: { kind: 'coin', height: coin.height },
  };
}
