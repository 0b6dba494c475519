import type { KeySight } from '../../../../world/labs/api';
import type { Rect } from '../../../kit/drawing/shapes';
import { grid, type Sheet } from './sheet';

export function contentsOf({ text, type, length, entries }: KeySight): string {
  if (text !== null) return text;
  const few =
    type === 'hash' || type === 'zset'
      ? entries.map(({ name, value }) => (value ? `${name}=${value}` : name))
      : entries.map(({ name }) => name);
  return length <= 3 ? few.join(' ') : `${type} (${length})`;
}

/** Keys that the scene has no shape for, along the bottom of a store. */
export function drawOtherKeys(sheet: Sheet, keys: KeySight[], store: Rect, most = 2): void {
  keys.slice(0, most).forEach((key, row) => {
    const rect = {
      x: store.x + 6,
      y: store.y + store.height - 22 - 19 * row,
      width: store.width - 12,
      height: 17,
    };
    const words = key.text === null ? `${key.name} (${key.length})` : `${key.name} ${key.text}`;
    sheet.chip(`key ${key.name}`, rect, 'vote', words).title = `${key.name}: ${contentsOf(key)}`;
  });
}

/** Names over their values, for as many as there is room. */
export function drawValues(
  sheet: Sheet,
  id: string,
  values: [name: string, value: string][],
  store: Rect,
): void {
  const area = { x: store.x + 6, y: store.y + 6, width: store.width - 12, height: store.height - 12 };
  const height = Math.max(18, Math.min(74, area.height / Math.max(1, values.length) - 3));
  const places = grid(area, { width: area.width, height });
  const shown = values.length > places.length ? places.length - 1 : values.length;
  values.slice(0, shown).forEach(([name, value], at) => {
    const place = places[at]!;
    const [x, width] = [place.x + place.width / 2, place.width - 6];
    sheet.chip(`${id} ${name}`, place, 'plain', height < 34 ? `${name} ${value}` : '');
    if (height < 34) return;
    sheet.write(`${id} name ${name}`, [x, place.y + 9], width, { text: name, font: 'small' });
    const middle = place.y + 8 + height / 2;
    if (height >= 58) sheet.figure(`${id} value ${name}`, [x, middle], width, value, 'plain');
    else sheet.write(`${id} value ${name}`, [x, middle - 1], width, { text: value, font: 'large' });
  });
  if (shown < values.length && places[shown])
    sheet.chip(`${id} more`, places[shown], 'empty', `+${values.length - shown}`);
}
