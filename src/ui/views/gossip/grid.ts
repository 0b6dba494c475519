/** The measures of the matrix, from a blackboard's six nodes to thirty and more. */
import { type Item, type Rect, type Room, type Span, type Tone, box, clamp } from '../../kit/drawing/shapes';

/** The columns to the right of the matrix, and their widths. */
export const SIDE = { state: 46, epoch: 40, owner: 78, election: 106 };
export type SideColumn = keyof typeof SIDE;

const SIDE_WIDTH = Object.values(SIDE).reduce((sum, width) => sum + width);
const GUTTER = 8;
const FEW = 12;

export class Grid {
  readonly rowHeight: number;
  readonly columnWidth: number;
  /** Rows are too low for boxes around their text. */
  readonly dense: boolean;
  readonly left: number;
  readonly top: number;

  constructor(
    readonly size: number,
    room: Room,
  ) {
    const crowded = room.squeeze > 1;
    this.rowHeight = clamp((room.height - 28) / size, crowded ? 10 : 24, 38);
    this.dense = this.rowHeight < 18;
    this.top = 14;
    this.left = this.dense ? 44 : 118;
    const spare = room.width - this.left - GUTTER - SIDE_WIDTH;
    // A few nodes keep their words, and then their whole ports, even if the picture has to be smaller.
    const narrowest = size > FEW && crowded ? 14.5 : room.squeeze > 2 ? 30 : 44;
    this.columnWidth = clamp(spare / size, narrowest, 62);
  }

  /** Whether a cell has room for a word. */
  get wide(): boolean {
    return this.columnWidth >= 40;
  }

  get width(): number {
    return this.size * this.columnWidth;
  }

  y(row: number): number {
    return this.top + row * this.rowHeight;
  }

  x(column: number): number {
    return this.left + column * this.columnWidth;
  }

  cell(row: number, column: number): Rect {
    return this.inset(this.x(column), row, this.columnWidth);
  }

  head(row: number): Rect {
    return this.inset(0, row, this.left - 2);
  }

  side(row: number, name: SideColumn): Rect {
    const before = Object.entries(SIDE).slice(0, Object.keys(SIDE).indexOf(name));
    const x = before.reduce((sum, [, width]) => sum + width, this.x(this.size) + GUTTER);
    const rect = this.inset(x, row, SIDE[name] - 3);
    const height = Math.min(rect.height, 22);
    return { ...rect, y: rect.y + (rect.height - height) / 2, height };
  }

  /** A box with its text, or the text alone if it has no tone. */
  chip(id: string, rect: Rect, tone: Tone | null, ...lines: Span[][]): Item {
    const item = box(id, rect, tone ?? 'plain', lines);
    const cells = item.cells.map((cell) => (this.dense ? { ...cell, look: 'patch' as const } : cell));
    return { ...item, cells: tone ? cells : [] };
  }

  inset(x: number, row: number, width: number): Rect {
    const gap = this.dense ? 0.5 : 1.5;
    return { x: x + gap, y: this.y(row) + gap, width: width - 2 * gap, height: this.rowHeight - 2 * gap };
  }
}
