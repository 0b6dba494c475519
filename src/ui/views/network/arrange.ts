/** Where each machine stands. Places do not depend on roles, so in a failover the arrows turn and the boxes stay. */
import type { Site } from '../../../world/network/api';
import { clamp, type Rect, type Size } from '../../kit/drawing/shapes';

export interface Cast {
  sentinels: Site[];
  /** Outside a cluster: the first has a row to itself. */
  servers: Site[];
  /** In a cluster: each master with its replicas. */
  shards: Site[][];
  /** Applications and tools. */
  clients: Site[];
}

const NODE = { width: 156, height: 40 };
const CLIENT = { width: 132, height: 68 };
const GAP = 8;
const NARROWEST = 58;
const LOWEST = 22;
/** Rows further apart than this would only make the messages look faster. */
const WIDEST_ROW_GAP = 96;

function chunks<T>(items: T[], size: number): T[][] {
  const even = Math.ceil(items.length / Math.ceil(items.length / size));
  return items.flatMap((_, index) => (index % even === 0 ? [items.slice(index, index + even)] : []));
}

/** A shard is a column. Null leaves a place empty. */
function rowsOf({ sentinels, servers, shards }: Cast, most: number): (Site | null)[][] {
  const bands = chunks(shards, most).flatMap((band) =>
    Array.from({ length: Math.max(...band.map((shard) => shard.length)) }, (_, depth) =>
      band.map((shard) => shard[depth] ?? null),
    ),
  );
  return [
    ...chunks(sentinels, most),
    ...chunks(servers.slice(0, 1), 1),
    ...chunks(servers.slice(1), most),
    ...bands,
  ];
}

export function arrange(cast: Cast, room: Size): Map<Site, Rect> {
  const places = new Map<Site, Rect>();
  const client = { ...CLIENT, width: Math.min(CLIENT.width, room.width * 0.27) };
  const left = cast.clients.length > 0 ? client.width + (room.width > 600 ? 3 : 1) * GAP : 0;
  const rows = rowsOf(cast, Math.max(1, Math.floor((room.width - left) / (NARROWEST + GAP))));
  const longest = Math.max(1, ...rows.map((row) => row.length));
  const width = Math.min(NODE.width, (room.width - left) / longest - GAP);
  const height = clamp((room.height / rows.length) * 0.68, LOWEST, NODE.height);
  const gap = clamp((room.height - rows.length * height) / Math.max(1, rows.length - 1), 4, WIDEST_ROW_GAP);
  const top = Math.max(0, (room.height - rows.length * (height + gap) + gap) / 2);

  rows.forEach((row, depth) => {
    // Outside a cluster a row reaches from edge to edge, which leaves the middle to the master's links.
    const spare = room.width - left - width;
    const pitch = Math.min(spare / Math.max(1, row.length - 1), row.length === 2 ? 420 : 230);
    const start = left + (spare - pitch * (row.length - 1)) / 2;
    row.forEach((site, column) => {
      if (site)
        places.set(site, { x: start + column * pitch, y: top + depth * (height + gap), width, height });
    });
  });

  const pitch = Math.min(client.height + GAP, room.height / cast.clients.length);
  cast.clients.forEach((site, index) => {
    const y = (room.height - pitch * cast.clients.length + GAP) / 2 + index * pitch;
    places.set(site, { x: 0, y, width: client.width, height: pitch - GAP });
  });
  return places;
}
