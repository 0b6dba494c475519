/** A GEO set's members in order of score. Each score is written as bits, so that neighbours' shared start shows. */
import type { GeoFrame, GeoPlace } from '../../../world/api';
import { cut, textWidth } from '../../kit/drawing/measure';
import { caption, type Cell, clamp, type Item, type Label, type Rect } from '../../kit/drawing/shapes';
import { placeTip, placeTone, SCORE_BITS } from './map';
import { aligned } from './pieces';
import type { geoText } from './text';

type Text = (typeof geoText)['en'];

const TITLE = 18;
const PITCH = { least: 15, most: 26 };
const NAME = 70;
const FIGURE = 22;
const DIGIT = textWidth('0', 'small');

/** `ZADD` can store a score that is no geohash. */
function bitsOf(place: GeoPlace | undefined): string {
  if (!place || !Number.isInteger(place.score) || place.score < 0 || place.score >= 2 ** SCORE_BITS)
    return '';
  return place.score.toString(2).padStart(SCORE_BITS, '0');
}

function sharedBits(own: string, other: string): number {
  const differs = Array.from(own).findIndex((bit, at) => bit !== other[at]);
  return differs < 0 ? own.length : differs;
}

function rowItem(rows: GeoPlace[], at: number, rect: Rect, text: Text, details: boolean): Item {
  const place = rows[at]!;
  const { member, score, mark, verdict } = place;
  const { width, height } = rect;
  const bits = details ? '' : bitsOf(place);
  const shared = sharedBits(bits, bitsOf(rows[at - 1]));
  const tone = mark ?? placeTone(place);
  const cells: Cell[] = [{ x: 0, y: 0, width: mark ? width : NAME, height, tone: tone ?? 'plain' }];
  const labels: Label[] = [
    aligned('start', 5, height / 2, { text: cut(member, NAME - 8, 'code'), font: 'code' }),
  ];
  if (bits) {
    const shown = Math.floor((width - NAME - FIGURE - 8) / DIGIT) - 1;
    const same = Math.min(shared, shown);
    cells.push({
      x: NAME + 4,
      y: 1,
      width: same * DIGIT,
      height: height - 2,
      tone: 'structure',
      look: 'patch',
    });
    labels.push(
      aligned(
        'start',
        NAME + 4,
        height / 2,
        { text: bits.slice(0, same), font: 'small', tone: 'structure' },
        { text: `${bits.slice(same, shown)}…`, font: 'small' },
      ),
      aligned('end', width - 4, height / 2, {
        text: at > 0 ? `${shared}` : '',
        font: 'strong',
        tone: 'structure',
      }),
    );
  } else {
    const digits = Number.isInteger(score) && Math.abs(score) < 1e17 ? `${score}` : score.toPrecision(9);
    labels.push(aligned('end', width - 4, height / 2, { text: digits, font: 'small' }));
  }
  const data = { kind: 'member', member, score, verdict, shared: bits ? shared : undefined };
  return { id: `row:${member}:${score}`, ...rect, cells, labels, tip: placeTip(place, text), data };
}

export function memberItems(
  { rows, page }: GeoFrame,
  { x, y, width, height }: Rect,
  text: Text,
  details: boolean,
): Item[] {
  const whole = rows.length === page.total && TITLE + rows.length * PITCH.least <= height;
  const room = height - TITLE - (whole ? 0 : 15);
  const shown = Math.min(rows.length, Math.floor(room / PITCH.least));
  const pitch = Math.min(PITCH.most, room / shown);
  const first = clamp(rows.findIndex(({ mark }) => mark) - (shown >> 1), 0, rows.length - shown);
  const note = caption('set:note', x, y, [
    { text: details ? text.order : text.shared, font: 'note', tone: 'structure' },
  ]);
  const items = Array.from({ length: shown }, (_, line) =>
    rowItem(
      rows,
      first + line,
      { x, y: y + TITLE + line * pitch, width, height: Math.max(14, pitch - 4) },
      text,
      details,
    ),
  );
  return [
    caption('set:title', x, y, [{ text: text.set, font: 'title' }]),
    { ...note, x: x + width - note.width },
    ...items,
    ...(whole
      ? []
      : [
          caption('set:more', x, y + TITLE + shown * pitch, [
            { text: text.moreRows(page.total - shown), font: 'note' },
          ]),
        ]),
  ];
}
