export interface Place {
  /** From the origin to the near edge. */
  offset: number;
  row: number;
}

/**
 * Places equal boxes on one side of an origin, each as near to its `wanted` offset as the others allow.
 * `wanted` ascends. Boxes that the side cannot hold get no place.
 */
export function swarm(wanted: number[], pitch: number, length: number, rows: number): Place[] {
  const perRow = Math.floor(length / pitch);
  const filled = Array.from({ length: rows }, (): Place[] => []);
  const places = wanted.slice(0, perRow * rows).map((want) => {
    const offsets = filled.map((row) =>
      row.length === perRow ? Infinity : Math.max(want, (row.at(-1)?.offset ?? -pitch) + pitch),
    );
    const offset = Math.min(...offsets);
    const place = { offset, row: offsets.indexOf(offset) };
    filled[place.row]!.push(place);
    return place;
  });
  for (const row of filled) {
    row.forEach(
      (place, index) => (place.offset = Math.min(place.offset, length - (row.length - index) * pitch)),
    );
  }
  return places;
}
