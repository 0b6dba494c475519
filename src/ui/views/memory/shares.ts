/** All the bytes as one bar, with each part named under it. */
import type { Census } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  sum,
} from '../../kit/drawing/shapes';
import { bar, isNarrow, label, percent, words } from '../board/marks';
import { TONES } from './rows';
import { memoryText } from './text';

type Part = keyof typeof TONES;

const BAR = { top: 20, height: 90 };
const CARD = 48;

/** More than a few ordinary connections take. */
export function clientsWeigh({ totals }: Census): boolean {
  return totals.clients > 256 * 1024 && totals.clients > totals.data;
}

export function partsOf({ totals }: Census): { parts: Part[]; whole: number } {
  const parts = (Object.keys(TONES) as Part[]).filter((part) => part === 'data' || totals[part] > 0);
  return { parts, whole: Math.max(1, sum(parts.map((part) => totals[part]))) };
}

/** What waits to be freed is an estimate, and the overhead is what that leaves. */
export function sizeOf({ totals }: Census, part: Part): string {
  const estimated = totals.pending > 0 && (part === 'pending' || part === 'overhead');
  return `${estimated ? '≈ ' : ''}${byteSize(totals[part])}`;
}

export function layoutShares(census: Census, options: Options): Drawing {
  const { width, height, language } = options;
  const text = memoryText[language];
  const { parts, whole } = partsOf(census);
  const narrow = isNarrow(options);
  const columns = narrow ? Math.max(3, Math.ceil(parts.length / 2)) : parts.length;
  const pitch = width / columns;
  const top = narrow ? BAR.top + BAR.height + 20 : height - CARD - 4;
  const tall = narrow ? BAR.height : top - BAR.top - 30;
  const items: Item[] = [caption('whole', 0, 0, [words(text.whole(byteSize(whole)))])];
  const links: Link[] = [];
  let x = 0;
  for (const [index, part] of parts.entries()) {
    const [name = '', note, gist = ''] = text.parts[part];
    const [tone, bytes] = [TONES[part], census.totals[part]];
    const wide = (width * bytes) / whole;
    const share = percent(bytes / whole);
    const slice = box(
      `slice ${part}`,
      { x, y: BAR.top, width: wide > 4 ? wide - 2 : wide, height: tall },
      tone,
      [],
    );
    if (wide > textWidth(share, 'large') + 8)
      slice.labels.push(label(slice.width / 2, tall / 2, 'middle', words(share, 'large', tone)));
    const place = { x: (index % columns) * pitch, y: top + Math.floor(index / columns) * (CARD + 14) };
    items.push(slice, {
      id: part,
      ...place,
      width: pitch - 4,
      height: CARD,
      cells: [bar(0, 0, 4, CARD, tone)],
      labels: [
        label(9, 8, 'start', words(name, 'title', tone)),
        label(9, 24, 'start', words(sizeOf(census, part), 'strong')),
        label(9, 40, 'start', words(gist)),
      ],
      tip: { heading: `${name} · ${share}`, rows: [], note },
      data: { total: part, bytes },
    });
    if (!narrow)
      links.push({
        id: `tie ${part}`,
        tone: 'muted',
        bare: true,
        points: [
          [x + wide / 2, BAR.top + tall],
          [place.x + 30, top - 3],
        ],
      });
    x += wide;
  }
  return enclose(items, links);
}
