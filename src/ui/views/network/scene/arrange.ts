/**
 * Gives each machine a cell, and the cells fill the room. Places do not depend on roles, so in a failover the arrows
 * turn and the nodes stay.
 */
import type { Site } from '../../../../world/api';
import type { Rect } from '../../../kit/drawing/shapes';

export interface Cast {
  sentinels: Site[];
  /** Outside a cluster. */
  servers: Site[];
  /** In a cluster: each master with its replicas. */
  shards: Site[][];
  /** Applications and tools. */
  clients: Site[];
}

export interface Cell extends Rect {
  site: Site;
  /** Nothing stands in it. It only carries on the side of `site`. */
  vacant?: boolean;
  /** A link may run up or down its left edge. */
  stacked?: boolean;
}

/** Under this width the clients stand above the nodes, and not beside them. */
export const NARROW = 520;
const CLIENT_ROW = 40;
/** The cell that a node would like. */
const WANTED = { width: 130, height: 120 };

type Row = Omit<Cell, keyof Rect>[];

function chunks<T>(items: T[], size: number): T[][] {
  const even = Math.ceil(items.length / Math.ceil(items.length / size));
  return items.flatMap((_, index) => (index % even === 0 ? [items.slice(index, index + even)] : []));
}

/** A shard is a column. */
function rowsOf({ sentinels, servers, shards, clients }: Cast, most: number, narrow: boolean): Row[] {
  const bands = chunks(shards, most).flatMap((band) =>
    Array.from({ length: Math.max(...band.map((shard) => shard.length)) }, (_, depth) =>
      band.map((shard) => ({ site: shard[depth] ?? shard.at(-1)!, vacant: !shard[depth], stacked: true })),
    ),
  );
  const plain = (sites: Site[]): Row[] =>
    chunks(sites, most).map((row) => row.map((site) => ({ site, stacked: sites.length > most })));
  const data = [...plain(servers), ...bands];
  // Clients that stand on top have the data nodes next to them.
  return narrow && clients.length > 0 ? [...data, ...plain(sentinels)] : [...plain(sentinels), ...data];
}

function spread(row: Row, { x, y, width, height }: Rect): Cell[] {
  const pitch = width / row.length;
  return row.map((cell, index) => ({ ...cell, x: x + index * pitch, y, width: pitch, height }));
}

function stack(rows: Row[], room: Rect, weightOf: (row: Row) => number = () => 1): Cell[] {
  const unit = room.height / rows.reduce((total, row) => total + weightOf(row), 0);
  let y = room.y;
  return rows.flatMap((row) => {
    const height = unit * weightOf(row);
    y += height;
    return spread(row, { ...room, y: y - height, height });
  });
}

/** A master with two or three replicas is a fork, with a straight line to each. */
function fork([first, ...rest]: Site[], room: Rect): Cell[] {
  const width = room.width / 2;
  return [
    { ...room, width, site: first! },
    ...stack(
      rest.map((site) => [{ site, stacked: true }]),
      { ...room, x: room.x + width, width },
    ),
  ];
}

function nodeCells(cast: Cast, room: Rect, sentinelWeight: number): Cell[] {
  const { sentinels, servers, shards } = cast;
  if ([3, 4].includes(servers.length) && sentinels.length + shards.length === 0) return fork(servers, room);
  const longest = Math.max(1, sentinels.length, servers.length, shards.length);
  const merit = (rows: Row[]): number =>
    Math.min(
      room.width / Math.max(...rows.map((row) => row.length)) / WANTED.width,
      room.height / rows.length / WANTED.height,
    );
  const rows = Array.from({ length: longest }, (_, less) =>
    rowsOf(cast, longest - less, room.x === 0 && room.width < NARROW),
  ).reduce((best, other) => (merit(other) > merit(best) ? other : best));
  return stack(rows, room, ([first]) => (sentinels.includes(first!.site) ? sentinelWeight : 1));
}

/** `sentinelWeight` is the height of a row of Sentinels, against that of data nodes. */
export function arrange(cast: Cast, room: Rect, sentinelWeight: number): Cell[] {
  const clients = cast.clients.map((site) => ({ site }));
  if (clients.length === 0) return nodeCells(cast, room, sentinelWeight);
  if (room.width < NARROW)
    return [
      ...spread(clients, { ...room, height: CLIENT_ROW }),
      ...nodeCells(
        cast,
        { ...room, y: room.y + CLIENT_ROW, height: room.height - CLIENT_ROW },
        sentinelWeight,
      ),
    ];
  const width = Math.max(128, room.width * 0.18);
  return [
    ...stack(
      clients.map((client) => [client]),
      { ...room, width },
    ),
    ...nodeCells(cast, { ...room, x: room.x + width, width: room.width - width }, sentinelWeight),
  ];
}
