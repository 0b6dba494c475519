/** A search reads a few ranges of scores, one for each cell, and measures only the members in those. */
import { formatDouble } from '../data/double';
import { COST } from '../machine/cpu';
import type { Machine } from '../machine/machine';
import { type Range, type Scored, precedes } from '../structures/range';
import type { SortedSetValue } from '../values/zset';
import { type Cover, type Shape, cover, distanceWithin } from './geo-shape';
import { type Cell, type Place, decode, scoresOf } from './geohash';

/** The rest of a search is more of the same. */
const TRACED_CHECKS = 12;
/** Of the members inside the shape, and again of those outside. */
const REMEMBERED = 80;
/** A few sines and a square root. */
const CHECK_COST = 2 * COST.hop;

export interface Hit extends Scored, Place {
  meters: number;
}

function rangeOf(cell: Cell): Range {
  const { min, max } = scoresOf(cell);
  return {
    by: 'score',
    min: formatDouble(min),
    max: formatDouble(max),
    empty: min >= max,
    reachesMin: ({ score }) => score >= min,
    withinMax: ({ score }) => score < max,
  };
}

/** It keeps a bounded record of its progress, which the diagram shows. */
export class GeoSearch {
  readonly cover: Cover;
  /** Indexes into the cover's cells, in the order of their visits. */
  readonly visited: number[] = [];
  readonly inside: Scored[] = [];
  readonly outside: Scored[] = [];
  examined = 0;
  found = 0;
  /** The member last examined in the cell last visited. */
  private latest: Scored | null = null;

  constructor(
    private readonly machine: Machine,
    readonly shape: Shape,
  ) {
    this.cover = cover(shape);
  }

  /** `membersOfAllNeighbors`. It stops once it has `enough`. */
  run(zset: SortedSetValue, enough: number): Hit[] {
    const { trace } = this.machine;
    const { cells } = this.cover;
    const hits: Hit[] = [];
    trace?.step(zset, 'geo.cover', { cover: this.cover });
    for (const [index, { direction, cell, needed }] of cells.entries()) {
      if (!needed || hits.length >= enough) continue;
      this.visited.push(index);
      this.latest = null;
      // A search that may stop early reads in growing batches, and not the whole cell.
      for (let offset = 0, count = enough; hits.length < enough; offset += count, count *= 2) {
        const slice = { reverse: false, offset, count: count === Infinity ? -1 : count };
        const members = this.machine.untraced(() => zset.store.inRange(rangeOf(cell), slice));
        if (offset === 0)
          trace?.step(zset, 'geo.cell', { direction, ...scoresOf(cell), members: members.length });
        for (const element of members) {
          const hit = this.check(zset, element);
          if (hit && hits.push(hit) >= enough) break;
        }
        if (members.length < count) break;
      }
    }
    const { found, examined } = this;
    trace?.step(zset, 'geo.found', { found, examined, total: zset.length, stopped: found >= enough });
    return hits;
  }

  /** What the search made of a member, if it has come to it. */
  verdictOn(element: Scored): 'inside' | 'outside' | undefined {
    const { visited, latest } = this;
    const examined = visited.some((index) => {
      const { min, max } = scoresOf(this.cover.cells[index]!.cell);
      if (element.score < min || element.score >= max) return false;
      return (
        index !== visited.at(-1) || (latest !== null && !precedes(latest, element.score, element.member))
      );
    });
    if (!examined) return undefined;
    return distanceWithin(this.shape, decode(element.score)) === null ? 'outside' : 'inside';
  }

  private check(zset: SortedSetValue, { member, score }: Scored): Hit | null {
    const { machine, shape } = this;
    const place = decode(score);
    const meters = distanceWithin(shape, place);
    const inside = meters !== null;
    const record = inside ? this.inside : this.outside;
    if (record.length < REMEMBERED) record.push({ member, score });
    if (inside) this.found++;
    this.latest = { member, score };
    machine.cpu.charge(CHECK_COST);
    if (++this.examined <= TRACED_CHECKS)
      machine.trace?.step(zset, 'geo.check', { shape, inside }, [{ member, score }]);
    return inside ? { member, score, meters, ...place } : null;
  }
}
