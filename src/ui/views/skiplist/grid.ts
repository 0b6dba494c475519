/** Where a skiplist's columns and levels lie. */
import type { Gap, SkiplistFrame } from '../../../world/api';
import { shortCount } from '../../kit/drawing/format';
import { textWidth } from '../../kit/drawing/measure';
import { clamp, isGap, type Options, sum, withoutGaps } from '../../kit/drawing/shapes';

const GUTTER = 24;
/** Past the last column, for the links that end in nothing. */
const TAIL = 36;
export const BASE = 33;
/** Under the bases, for a backward link that passes a node. */
export const FOOT = 9;
/** From one level to the next. Under `labelled` a span has no room. */
export const PITCH = { most: 28, roomy: 20, labelled: 14, least: 5 };

interface Column {
  x: number;
  width: number;
  /** The tower is narrower than the base where spans need the room. */
  tower: { left: number; right: number };
}

/** Where things go. Levels count from 1. */
export interface Grid {
  columns: Map<string, Column>;
  right: number;
  pitch: number;
  cellHeight: number;
  levelY: (level: number) => number;
  baseY: number;
}

export function gapLabel(gap: Gap): string {
  return `+${shortCount(gap.count)}`;
}

export function makeGrid(
  frame: SkiplistFrame,
  levels: number,
  top: number,
  { width, height, squeeze }: Options,
): Grid {
  const nodes = withoutGaps(frame.columns);
  const gapWidth = (gap: Gap): number => Math.max(22, textWidth(gapLabel(gap), 'small'));
  const labels = nodes.map((node) =>
    node.member === null ? 0 : Math.max(textWidth(node.score, 'strong'), textWidth(node.member, 'code')),
  );
  const wanted = clamp(Math.max(...labels) + 10, 42, 110);
  const room = width - GUTTER - TAIL - sum(frame.columns.filter(isGap).map(gapWidth));
  const joints = Math.max(1, frame.columns.length - 1);
  const space = clamp((room - nodes.length * wanted) / joints, squeeze === 0 ? 20 : 10, 34);
  const nodeWidth = squeeze === 0 ? wanted : clamp((room - joints * space) / nodes.length, 41, wanted);
  const towerWidth = Math.min(nodeWidth, nodeWidth + space - 26, 56);

  const columns = new Map<string, Column>();
  let x = GUTTER;
  for (const column of frame.columns) {
    const own = isGap(column) ? gapWidth(column) : nodeWidth;
    const inset = (own - towerWidth) / 2;
    // A link that leads into a gap runs most of the way across it, which leaves room for a large span.
    const tower = isGap(column)
      ? { left: x + own - 2, right: x + own }
      : { left: x + inset, right: x + own - inset };
    columns.set(column.id, { x, width: own, tower });
    x += own + space;
  }
  const least = [PITCH.roomy, PITCH.roomy, PITCH.labelled, PITCH.least][squeeze]!;
  const pitch = clamp(Math.floor((height - top - BASE - FOOT) / levels), least, PITCH.most);
  return {
    columns,
    right: x - space + TAIL,
    pitch,
    cellHeight: pitch - 2,
    levelY: (level) => top + (levels - level) * pitch,
    baseY: top + levels * pitch,
  };
}
