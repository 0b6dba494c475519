import { clamp } from '../../kit/drawing/shapes';

interface Place {
  /** From the origin to the near edge. */
  offset: number;
  row: number;
}

/** Boxes that would overlap form a run, which stands where they want to be on average. */
function settle(wanted: number[], pitch: number, length: number): number[] {
  const runs: { total: number; size: number }[] = [];
  wanted.forEach((want, index) => {
    const run = { total: want - index * pitch, size: 1 };
    for (let last = runs.at(-1); last && last.total / last.size > run.total / run.size; last = runs.at(-1)) {
      run.total += last.total;
      run.size += last.size;
      runs.pop();
    }
    runs.push(run);
  });
  return runs
    .flatMap(({ total, size }) => Array.from({ length: size }, () => Math.round(total / size)))
    .map((shift, index) => clamp(shift, 0, length - wanted.length * pitch) + index * pitch);
}

/**
 * Places equal boxes on one side of an origin, each as near to its `wanted` offset as the others allow.
 * `wanted` ascends. Boxes that the side cannot hold get no place.
 */
export function swarm(wanted: number[], pitch: number, length: number, rows: number): Place[] {
  const perRow = Math.floor(length / pitch);
  const filled = Array.from({ length: rows }, () => ({ end: 0, places: [] as Place[] }));
  const places = wanted.slice(0, perRow * rows).map((offset) => {
    const starts = filled.map((row) => (row.places.length === perRow ? Infinity : Math.max(offset, row.end)));
    const start = Math.min(...starts);
    const place = { offset, row: starts.indexOf(start) };
    filled[place.row]!.places.push(place);
    filled[place.row]!.end = start + pitch;
    return place;
  });
  for (const row of filled) {
    const offsets = row.places.map(({ offset }) => offset);
    settle(offsets, pitch, length).forEach((offset, index) => (row.places[index]!.offset = offset));
  }
  return places;
}
