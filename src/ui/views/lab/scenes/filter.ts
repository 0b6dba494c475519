/** One request's ID, what it hashes to, and those cells of the filter. */
import type { FilterSight, Probe } from '../../../../world/labs/api';
import type { Point, Rect, Tone } from '../../../kit/drawing/shapes';
import { block, dot, type Headline, line, rounded, type Sheet } from './sheet';

/** A cuckoo filter's bucket has this many slots. */
const BUCKET = 4;

const hex = (byte: number): string => byte.toString(16).padStart(2, '0');

interface Test {
  name: string;
  found: string;
  tone: Tone;
  cell: number;
}

function testsOf({ text }: Sheet, bits: 1 | 8, { cells, print }: Probe, roomy: boolean): Test[] {
  if (bits === 1) {
    return cells.map(({ at, value }) => ({
      name: roomy ? text.bit(at) : String(at),
      found: String(value ?? '?'),
      tone: value === null ? 'empty' : value ? 'new' : 'vote',
      cell: at,
    }));
  }
  return Array.from({ length: Math.ceil(cells.length / BUCKET) }, (_, nth) => {
    const slots = cells.slice(BUCKET * nth, BUCKET * (nth + 1));
    const match = slots.find(({ value }) => value !== null && value === print);
    return {
      name: text.bucket(Math.floor(slots[0]!.at / BUCKET)),
      found: slots.map(({ value }) => (value === null ? '?' : value ? hex(value) : '··')).join(' '),
      tone: slots[0]!.value === null ? 'empty' : match ? 'new' : 'vote',
      cell: (match ?? slots[0]!).at,
    };
  });
}

export function drawFilter(sheet: Sheet, { key, bits, cells, probe }: FilterSight, panel: Rect): void {
  const { text, narrow } = sheet;
  const inner = { x: panel.x + 6, y: panel.y + 6, width: panel.width - 12, height: panel.height - 12 };
  const above = { ...inner, width: narrow ? inner.width * 0.62 : inner.width };
  const area = narrow
    ? { ...inner, x: above.x + above.width + 6, width: inner.width - above.width - 6 }
    : { ...inner, y: inner.y + 84, height: inner.height - 84 };
  const side = Math.sqrt((area.width * area.height) / cells.length);
  const rows = bits === 8 ? BUCKET : Math.max(1, Math.floor(area.height / side));
  const columns = Math.ceil(cells.length / rows);
  const [across, down] = [area.width / columns, area.height / rows];
  const placeOf = (at: number): Rect => ({
    x: area.x + across * (bits === 8 ? Math.floor(at / rows) : at % columns),
    y: area.y + down * (bits === 8 ? at % rows : Math.floor(at / columns)),
    width: across * 0.8,
    height: down - across * 0.2,
  });
  sheet.draw('filter', 'vote', 'panel', rounded(panel));
  sheet.draw('clear', 'muted', 'patch', block(area));
  sheet.draw('set', 'structure', 'bar', ...cells.flatMap((value, at) => (value ? block(placeOf(at)) : [])));
  sheet.write('filter', [inner.x, inner.y + 7], 48, { text: key, font: 'title', tone: 'vote' }, 'start');
  if (!probe) return;

  const middle = above.x + above.width / 2;
  const item = `ID ${probe.item}${probe.print === null ? '' : ` → ${hex(probe.print)}`}`;
  const room = above.width - 52;
  const centred = item.length * 9.6 < room - 52;
  sheet.write(
    'item',
    [centred ? middle : above.x + above.width, inner.y + 7],
    room,
    { text: item, font: 'large' },
    centred ? 'middle' : 'end',
  );
  const tests = testsOf(sheet, bits, probe, above.width / probe.cells.length > 60);
  const pitch = Math.min(above.width / tests.length, 110);
  tests.forEach(({ name, found, tone, cell }, nth) => {
    const x = middle + (nth - (tests.length - 1) / 2) * pitch;
    const card = { x: x - pitch / 2 + 1, y: inner.y + 38, width: pitch - 2, height: 35 };
    const edge = tone === 'empty' ? 'plain' : tone;
    sheet.draw(`hash ${nth}`, edge, 'trace', line([middle, inner.y + 18], [x, card.y]));
    if (cell >= 0 && cell < cells.length) {
      const place = placeOf(cell);
      const spot: Point = [place.x + place.width / 2, place.y + place.height / 2];
      if (!narrow)
        sheet.draw(
          `lead ${nth}`,
          edge,
          tone === 'empty' ? 'dashes' : 'line',
          line([x, card.y + card.height], spot),
        );
      sheet.draw(`cell ${nth}`, edge, 'line', dot(spot, 5));
    }
    sheet.draw(`test ${nth}`, tone, undefined, rounded(card, 4));
    sheet.write(`test ${nth}`, [x, card.y + 9], pitch, { text: name, font: 'small' });
    sheet.write(`found ${nth}`, [x, card.y + 25], pitch, {
      text: found,
      font: bits === 1 ? 'large' : 'strong',
      tone,
    });
  });
  if (tests.length <= 3 && centred)
    sheet.write('hashes', [above.x, inner.y + 28], 48, { text: text.hashes, font: 'note' }, 'start');
}

export function probeHeadline({ text }: Sheet, { bits }: FilterSight, probe: Probe): Headline {
  const { item, real, passed, cells } = probe;
  if (passed === null) return { words: text.probing(item, bits === 1 ? cells.length : null) };
  if (passed)
    return real ? { words: text.passes(item) } : { words: text.falsePositive(item), tone: 'visited' };
  if (real) return { words: text.wronglyRefused(item), tone: 'removed' };
  const zero = cells.find(({ value }) => value === 0);
  return { words: bits === 1 && zero ? text.bitClear(item, zero.at) : text.notInFilter(item) };
}
