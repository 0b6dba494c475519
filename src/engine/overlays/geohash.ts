/**
 * A GEO set (`geohash.c`) is a sorted set whose scores are places. Halve the map by longitude, then by
 * latitude, and so on, noting 1 for the east or north half: 52 such bits fit a double exactly, and name a
 * cell about 60 cm wide. Places in one cell share their first bits, so any cell is one range of scores.
 */
export interface Place {
  longitude: number;
  latitude: number;
}

export interface Area {
  west: number;
  east: number;
  south: number;
  north: number;
}

/** Column `x` and row `y` of the grid that `step` halvings of each axis make. */
export interface Cell {
  x: number;
  y: number;
  step: number;
}

export const MAX_STEP = 26;
/** Where the square Web Mercator map ends. */
export const WORLD: Area = { west: -180, east: 180, south: -85.05112878, north: 85.05112878 };
/** Geohashes outside Redis reach the poles. */
const GLOBE: Area = { ...WORLD, south: -90, north: 90 };
const ALPHABET = '0123456789bcdefghjkmnpqrstuvwxyz';
const WORD = 0x1_0000_0000;
/** The last double below 2^64. */
const MAX_BITS = WORD * WORD - 2048;

export function cellOf({ longitude, latitude }: Place, step: number, map = WORLD): Cell {
  return {
    x: Math.trunc(((longitude - map.west) / (map.east - map.west)) * (1 << step)),
    y: Math.trunc(((latitude - map.south) / (map.north - map.south)) * (1 << step)),
    step,
  };
}

export function areaOf({ x, y, step }: Cell): Area {
  const longitude = (column: number): number =>
    WORLD.west + (column / (1 << step)) * (WORLD.east - WORLD.west);
  const latitude = (row: number): number => WORLD.south + (row / (1 << step)) * (WORLD.north - WORLD.south);
  return { west: longitude(x), east: longitude(x + 1), south: latitude(y), north: latitude(y + 1) };
}

/** The grid wraps round on both axes. */
export function neighbour({ x, y, step }: Cell, east: number, north: number): Cell {
  const move = (from: number, by: number): number => (by === 0 ? from : (from + by) & ((1 << step) - 1));
  return { x: move(x, east), y: move(y, north), step };
}

/** Moves each of the low 16 bits to twice its place. */
function spread(word: number): number {
  word = ((word & 0xffff) | ((word & 0xffff) << 8)) & 0x00ff00ff;
  word = (word | (word << 4)) & 0x0f0f0f0f;
  word = (word | (word << 2)) & 0x33333333;
  return (word | (word << 1)) & 0x55555555;
}

function gather(word: number): number {
  word &= 0x55555555;
  word = (word | (word >> 1)) & 0x33333333;
  word = (word | (word >> 2)) & 0x0f0f0f0f;
  word = (word | (word >> 4)) & 0x00ff00ff;
  return (word | (word >> 8)) & 0xffff;
}

/** The cell's scores run from `min` up to, but not including, `max`. */
export function scoresOf({ x, y, step }: Cell): { min: number; max: number } {
  const high = (spread(x >>> 16) * 2 + spread(y >>> 16)) * WORD;
  const low = spread(x) * 2 + spread(y);
  const side = 1 << (MAX_STEP - step);
  return { min: (high + low) * side * side, max: (high + (low + 1)) * side * side };
}

export function encode(place: Place): number {
  return scoresOf(cellOf(place, MAX_STEP)).min;
}

/** The middle of the score's cell. `ZADD` can store any score, and each means some place. */
export function decode(score: number): Place {
  const bits = Math.min(Math.max(score, 0), MAX_BITS);
  const [high, low] = [Math.floor(bits / WORD), bits >>> 0];
  const axis = (shift: number): number => gather(high >>> shift) * 0x10000 + gather(low >>> shift);
  const { west, east, south, north } = areaOf({ x: axis(1), y: axis(0), step: MAX_STEP });
  return {
    longitude: Math.min((west + east) / 2, WORLD.east),
    latitude: Math.min((south + north) / 2, WORLD.north),
  };
}

/** A cell's geohash as 52 digits. */
export function bitsOf(cell: Cell): string {
  let bits = '';
  for (let place = MAX_STEP - 1; place >= 0; place--)
    bits += `${(cell.x >> place) & 1}${(cell.y >> place) & 1}`;
  return bits;
}

/** What is left of the world after none, one, two… of these bits. */
export function halvings(bits: string): Area[] {
  const areas = [WORLD];
  for (let at = 0; at < bits.length; at++) {
    const area = areas[at]!;
    const [low, high] = at % 2 === 0 ? (['west', 'east'] as const) : (['south', 'north'] as const);
    areas.push({ ...area, [bits[at] === '1' ? low : high]: (area[low] + area[high]) / 2 });
  }
  return areas;
}

/** The standard geohash. Its eleventh character would need 55 bits, and is always 0. */
export function standardText(place: Place): string {
  const groups = bitsOf(cellOf(place, MAX_STEP, GLOBE)).match(/.{5}/g)!;
  return `${groups.map((group) => ALPHABET[Number.parseInt(group, 2)]).join('')}0`;
}
