import type { ReactNode } from 'react';
import type { StructureId } from './library/structure-text';

type Tone = 'structure' | 'visited' | 'new' | 'removed' | 'plain';
type Cell = [x: number, y: number, width: number, tone: Tone];

/** Emblems, 48 by 36: cells 8 high, and the lines between them. */
const GLYPHS: Record<StructureId, { cells: Cell[]; lines: string }> = {
  rehash: {
    cells: [
      [1, 3, 9, 'plain'],
      [12, 3, 9, 'visited'],
      [1, 25, 9, 'structure'],
      [13, 25, 9, 'plain'],
      [25, 25, 9, 'new'],
      [37, 25, 9, 'plain'],
    ],
    lines: 'M16.5 11c0 8 13 4 13 13',
  },
  skiplist: {
    cells: [
      [1, 3, 8, 'visited'],
      [1, 14, 8, 'structure'],
      [1, 25, 8, 'structure'],
      [14, 25, 8, 'structure'],
      [27, 14, 8, 'new'],
      [27, 25, 8, 'new'],
      [39, 3, 8, 'structure'],
      [39, 14, 8, 'structure'],
      [39, 25, 8, 'structure'],
    ],
    lines: 'M9 7h30M9 18h30M9 29h30',
  },
  conversion: {
    cells: [
      [1, 2, 11.5, 'structure'],
      [12.5, 2, 11.5, 'structure'],
      [24, 2, 11.5, 'structure'],
      [35.5, 2, 11.5, 'visited'],
      [3, 26, 10, 'new'],
      [19, 26, 10, 'plain'],
      [35, 26, 10, 'new'],
    ],
    lines: 'M24 13v9m-3-3 3 3 3-3',
  },
  hashRehash: {
    cells: [
      [1, 3, 8, 'structure'],
      [1, 14, 8, 'plain'],
      [1, 25, 8, 'structure'],
      [15, 3, 13, 'visited'],
      [34, 3, 13, 'visited'],
      [15, 25, 13, 'new'],
    ],
    lines: 'M9 7h26M9 29h6',
  },
  string: {
    cells: [
      [1, 6, 17, 'structure'],
      [1, 22, 17, 'structure'],
      [18, 22, 11, 'new'],
      [29, 22, 18, 'plain'],
    ],
    lines: 'M23 10h16m-3-3 3 3-3 3',
  },
  intset: {
    cells: [
      [1, 4, 7, 'structure'],
      [8, 4, 7, 'structure'],
      [1, 24, 15, 'structure'],
      [16, 24, 15, 'structure'],
      [31, 24, 15, 'new'],
    ],
    lines: 'M1.5 14v8M15 14l15 8',
  },
  quicklist: {
    cells: [
      [13, 3, 22, 'visited'],
      [1, 25, 17, 'structure'],
      [30, 25, 17, 'new'],
    ],
    lines: 'M20 13 11 23M28 13l9 10M18 29h12',
  },
  scan: {
    cells: [
      [1, 14, 10, 'visited'],
      [13, 14, 10, 'plain'],
      [25, 14, 10, 'visited'],
      [37, 14, 10, 'structure'],
    ],
    lines: 'M6 12C8 1 28 1 30 12M30 24c-1 9-11 9-12 0',
  },
  expiry: {
    cells: [
      [1, 3, 22, 'structure'],
      [1, 14, 22, 'removed'],
      [1, 25, 22, 'structure'],
    ],
    lines: 'M29 18a9 9 0 1 0 18 0 9 9 0 1 0-18 0M38 13v5l3 2',
  },
  stream: {
    cells: [
      [1, 14, 10, 'visited'],
      [13, 14, 10, 'visited'],
      [25, 14, 10, 'structure'],
      [37, 14, 10, 'new'],
    ],
    lines: 'M24 2v9m-3-3 3 3 3-3M6 23v8h12v-8',
  },
  bitmap: {
    cells: [
      [4, 9, 9, 'plain'],
      [14, 9, 9, 'structure'],
      [24, 9, 9, 'plain'],
      [34, 9, 9, 'structure'],
      [4, 19, 9, 'structure'],
      [14, 19, 9, 'plain'],
      [24, 19, 9, 'new'],
      [34, 19, 9, 'plain'],
    ],
    lines: 'M28.5 35v-5m-3 3 3-3 3 3',
  },
  hyperloglog: {
    cells: [
      [1, 26, 10, 'structure'],
      [13, 26, 10, 'plain'],
      [25, 26, 10, 'structure'],
      [25, 17, 10, 'structure'],
      [25, 8, 10, 'new'],
      [37, 26, 10, 'structure'],
      [37, 17, 10, 'structure'],
    ],
    lines: 'M4 12h17m-3-3 3 3-3 3',
  },
  geo: {
    cells: [
      [20, 14, 8, 'new'],
      [39, 1, 8, 'structure'],
      [1, 26, 8, 'structure'],
    ],
    lines: 'M11 18a13 13 0 1 0 26 0 13 13 0 1 0-26 0M16 1v34M32 1v34M4 11h40M12 25h32',
  },
  childBucket: {
    cells: [
      [3, 2, 14, 'structure'],
      [17, 2, 14, 'structure'],
      [31, 2, 14, 'structure'],
      [3, 20, 14, 'new'],
    ],
    lines: 'M38 14v11H19m3-3-3 3 3 3',
  },
  fieldExpiry: {
    cells: [
      [3, 8, 14, 'removed'],
      [17, 8, 14, 'new'],
      [31, 8, 14, 'structure'],
    ],
    lines: 'M3 27h42m-3-3 3 3-3 3',
  },
};

export function Glyph({ id }: { id: StructureId }): ReactNode {
  const { cells, lines } = GLYPHS[id];
  return (
    <svg className="glyph" viewBox="0 0 48 36" aria-hidden>
      <path d={lines} />
      {cells.map(([x, y, width, tone]) => (
        <rect key={`${x} ${y}`} x={x} y={y} width={width} height={8} rx={2} data-tone={tone} />
      ))}
    </svg>
  );
}
