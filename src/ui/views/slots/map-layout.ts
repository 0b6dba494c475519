/** The slots in view, read like lines of text. Zooming in shows fewer of them in the same rows. */
import type { OwnedRange } from '../../../world/cluster/api';
import { clamp, type Point, type Rect, type Size } from '../../kit/drawing/shapes';
import type { Namer } from '../../../narrative/names';
import { rangeLabel } from './bar';
import { SLOTS } from './owners';
import type { Span } from './store';

const ROWS = 4;
const ROW_GAP = 5;
/** For the number of each row's first slot. */
const MARGIN = 44;
const ZOOM = 4;
/** So many slots have room for their numbers. */
export const CLOSEST = 64;
const MOST_BINS = 128;

/** `size` slots from `first` on. */
export interface Window {
  first: number;
  size: number;
}

export const WHOLE: Window = { first: 0, size: SLOTS };

/** It starts on a whole row, so that the rows' numbers are round. */
export function windowAt(slot: number, size: number): Window {
  const row = size / ROWS;
  return { first: clamp((Math.floor(slot / row) - 1) * row, 0, SLOTS - size), size };
}

export function zoomed({ size }: Window, by: 1 | -1, slot: number): Window {
  return windowAt(slot, clamp(by > 0 ? size / ZOOM : size * ZOOM, CLOSEST, SLOTS));
}

export type Piece = Rect & Span;

export class Grid {
  readonly perRow: number;
  readonly rowHeight: number;
  private readonly slotWidth: number;

  constructor(
    readonly window: Window,
    { width, height }: Size,
  ) {
    this.perRow = window.size / ROWS;
    this.rowHeight = (height - ROW_GAP * (ROWS - 1)) / ROWS;
    this.slotWidth = (width - MARGIN) / this.perRow;
  }

  get rows(): Piece[] {
    return this.pieces({ first: 0, last: SLOTS - 1 });
  }

  /** One for each row that the span crosses. */
  pieces({ first, last }: Span): Piece[] {
    return Array.from({ length: ROWS }, (_, row): Piece => {
      const start = this.window.first + row * this.perRow;
      const [from, to] = [Math.max(first, start), Math.min(last, start + this.perRow - 1)];
      return {
        first: from,
        last: to,
        x: MARGIN + (from - start) * this.slotWidth,
        y: row * (this.rowHeight + ROW_GAP),
        width: (to - from + 1) * this.slotWidth,
        height: this.rowHeight,
      };
    }).filter((piece) => piece.first <= piece.last);
  }

  slotAt([x, y]: Point): number {
    const row = clamp(Math.floor((y + ROW_GAP / 2) / (this.rowHeight + ROW_GAP)), 0, ROWS - 1);
    const column = clamp(Math.floor((x - MARGIN) / this.slotWidth), 0, this.perRow - 1);
    return this.window.first + row * this.perRow + column;
  }
}

export interface OwnedPiece extends Piece {
  range: OwnedRange;
  label: string;
}

/** Widest first, so that one that had to be widened to be seen lies on top. */
export function ownedPieces(grid: Grid, ranges: readonly OwnedRange[], name: Namer): OwnedPiece[] {
  return ranges
    .flatMap((range) =>
      grid.pieces(range).map((piece) => ({
        ...piece,
        width: Math.max(2, piece.width),
        range,
        label: rangeLabel(range, piece.width - 4, name),
      })),
    )
    .sort((a, b) => b.width - a.width);
}

export function total(counts: Uint32Array, { first, last }: Span): number {
  return counts.subarray(first, last + 1).reduce((sum, value) => sum + value, 0);
}

/** The counts in view, summed over bins that are wide enough to see. Empty ones are left out. */
export function bins(grid: Grid, counts: Uint32Array): (Piece & { value: number })[] {
  const { first, size } = grid.window;
  const width = Math.max(1, grid.perRow / MOST_BINS);
  return Array.from({ length: size / width }, (_, index) => {
    const span = { first: first + index * width, last: first + (index + 1) * width - 1 };
    return { ...grid.pieces(span)[0]!, value: total(counts, span) };
  }).filter(({ value }) => value > 0);
}

/** The strip at the top of each row that keeps its owner's name clear. */
export const HEAD = 17;
const DOT_PITCH = 6;

/** A dot for each key, stacked over its slot. If a stack would not fit its row, each dot stands for `each` keys. */
export function dots(
  grid: Grid,
  counts: Uint32Array,
): { each: number; all: (Span & { x: number; y: number })[] } {
  const stacks = bins(grid, counts);
  const room = Math.max(1, Math.floor((grid.rowHeight - HEAD) / DOT_PITCH));
  const each = Math.max(1, Math.ceil(Math.max(...stacks.map(({ value }) => value)) / room));
  const all = stacks.flatMap(({ first, last, x, y, width, height, value }) =>
    Array.from({ length: Math.ceil(value / each) }, (_, level) => ({
      first,
      last,
      x: x + width / 2,
      y: y + height - 1 - (level + 0.5) * DOT_PITCH,
    })),
  );
  return { each, all };
}

/** From `5061` or `0-999`. */
export function parseSpan(text: string): Span | null {
  const [, first, last = first] = /^\s*(\d+)(?:\s*[-–~]\s*(\d+))?\s*$/.exec(text) ?? [];
  const span = { first: Number(first), last: Number(last) };
  return span.first <= span.last && span.last < SLOTS ? span : null;
}
