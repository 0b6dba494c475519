import type { ReactNode } from 'react';
import type { OwnedRange } from '../../../world/cluster/api';
import { textWidth } from '../../kit/drawing/measure';
import { useText } from '../../kit/text/language';
import type { Namer } from '../../../narrative/names';
import { dots, type Grid } from './map-layout';
import { hueOf, ownerIn } from './owners';
import { slotsText } from './text';
import styles from './slots.module.css';

export interface LastKey {
  key: string;
  slot: number;
}

interface Props {
  grid: Grid;
  keys: Uint32Array;
  ranges: readonly OwnedRange[];
  lastKey: LastKey | null;
  name: Namer;
}

/** Its name stands on whichever side has the room. That may be over another's slots, so it names the owner too. */
function Named({ grid, lastKey, ranges, name }: Omit<Props, 'keys'> & { lastKey: LastKey }): ReactNode {
  const [piece] = grid.pieces({ first: lastKey.slot, last: lastKey.slot });
  const [row] = grid.rows;
  if (!piece || !row) return null;
  const owner = ownerIn(ranges, lastKey.slot);
  const words = owner ? `${lastKey.key} → ${name(owner)}` : lastKey.key;
  const width = textWidth(words, 'code') + 10;
  const [x, y] = [piece.x + piece.width / 2, piece.y + piece.height];
  const left = x + 8 + width <= row.x + row.width ? x + 8 : x - 8 - width;
  return (
    <g className={styles.last} data-last-key={lastKey.key}>
      <circle cx={x} cy={y - 5} r={4} />
      <rect x={left} y={y - 18} width={width} height={16} rx={4} />
      <text x={left + width / 2} y={y - 6}>
        {words}
      </text>
    </g>
  );
}

/** The keys on the map. One path draws all of an owner's, since there may be thousands. */
export function KeyDots({ grid, keys, ranges, lastKey, name }: Props): ReactNode {
  const text = useText(slotsText).map;
  const { each, all } = dots(grid, keys);
  const paths = new Map<number, string>();
  for (const { first, last, x, y } of all) {
    // A stack covers many slots, and its first may be another owner's and empty.
    const slot = first + keys.subarray(first, last + 1).findIndex((count) => count > 0);
    const hue = hueOf(ownerIn(ranges, slot) ?? 0);
    paths.set(hue, `${paths.get(hue) ?? ''}M${(x - 2.4).toFixed(1)} ${y.toFixed(1)}a2.4 2.4 0 1 0 0-.01z`);
  }
  return (
    <g data-dots={all.length} data-each={each}>
      <title>{text.dot(each)}</title>
      {[...paths].map(([hue, path]) => (
        <path key={hue} className={styles.dot} data-hue={hue} d={path} />
      ))}
      {lastKey && <Named {...{ grid, lastKey, ranges, name }} />}
    </g>
  );
}
