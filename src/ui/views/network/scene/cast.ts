/** Sorts the machines into the groups that are placed together, and into the sides of a partition. */
import type { NetworkEvent, NetworkFrame, NodeFrame, Site } from '../../../../world/api';
import { sum } from '../../../kit/drawing/shapes';
import type { Cast } from './arrange';

/** The groups in which `sites` fall if each pair is joined. Order is kept. */
function groups(sites: Site[], pairs: [Site, Site][]): Site[][] {
  const groupOf = new Map(sites.map((site) => [site, site]));
  for (const [a, b] of pairs) {
    const [kept, merged] = [groupOf.get(a), groupOf.get(b)];
    if (kept === undefined || merged === undefined || kept === merged) continue;
    for (const [site, group] of groupOf) if (group === merged) groupOf.set(site, kept);
  }
  return [...new Set(groupOf.values())].map((group) => sites.filter((site) => groupOf.get(site) === group));
}

/** A master that has been replaced stays with its successor, though it may not know of it yet. */
function shardsOf(members: NodeFrame[], events: NetworkEvent[]): Site[][] {
  const partner = ({ port, master }: NodeFrame): Site | undefined => {
    if (master !== null) return String(master);
    return events.findLast((event) => event.kind === 'cluster.promoted' && event.vars.master === port)?.site;
  };
  return groups(
    members.map(({ site }) => site),
    members.map((node) => [node.site, partner(node) ?? node.site]),
  );
}

export function castOf({ nodes, clients }: NetworkFrame, events: NetworkEvent[]): Cast {
  const ofKind = (kind: NodeFrame['kind']): NodeFrame[] => nodes.filter((node) => node.kind === kind);
  return {
    sentinels: ofKind('sentinel').map(({ site }) => site),
    servers: ofKind('redis').map(({ site }) => site),
    shards: shardsOf(ofKind('cluster'), events),
    clients,
  };
}

export interface Sides {
  /** The side of a partition that each machine is on. 0 has the most nodes. A client that reaches several has none. */
  of: Map<Site, number>;
  count: number;
  /** Whether messages still cross in one direction. */
  oneWay: boolean;
}

export function sidesOf({ nodes, clients, links }: NetworkFrame): Sides {
  const ports = nodes.map(({ site }) => site);
  const cuts = new Set(links.filter(({ cut }) => cut).map(({ from, to }) => `${from}>${to}`));
  const isOpen = (a: Site, b: Site): boolean => !cuts.has(`${a}>${b}`) && !cuts.has(`${b}>${a}`);
  const pairs = ports.flatMap((a) =>
    ports.filter((b) => a < b && isOpen(a, b)).map((b): [Site, Site] => [a, b]),
  );
  const sides = groups(ports, pairs).sort((a, b) => b.length - a.length);
  const of = new Map(sides.flatMap((sites, side) => sites.map((site): [Site, number] => [site, side])));
  let count = sides.length;
  // An application passes nothing on, so it joins no two sides.
  for (const client of clients) {
    const reached = sides.flatMap((sites, side) => (sites.some((site) => isOpen(site, client)) ? side : []));
    if (reached.length <= 1) of.set(client, reached[0] ?? count++);
  }
  const oneWay = links.some(
    ({ from, to, cut }) =>
      cut && of.has(from) && of.has(to) && of.get(from) !== of.get(to) && !cuts.has(`${to}>${from}`),
  );
  return { of, count, oneWay };
}

/** Brings the machines of each side together, the clients' side first. A node that is alone is walled in where it stands. */
export function gathered(cast: Cast, { of }: Sides): Cast {
  const all = [...of.values()];
  const isAlone = (side: number): boolean => all.indexOf(side) === all.lastIndexOf(side);
  const clients = cast.clients.flatMap((site) => of.get(site) ?? []);
  const first = [...clients, ...all.filter((side) => side > 0)].find((side) => !isAlone(side)) ?? 0;
  const rank = (site: Site): number => {
    const side = isAlone(of.get(site)!) ? 0 : of.get(site)!;
    return side === first ? 0 : side + 1;
  };
  const bySide = (a: Site, b: Site): number => rank(a) - rank(b);
  const mean = (shard: Site[]): number => sum(shard.map(rank)) / shard.length;
  return {
    ...cast,
    sentinels: cast.sentinels.toSorted(bySide),
    servers: cast.servers.toSorted(bySide),
    shards: cast.shards.toSorted((a, b) => mean(a) - mean(b)),
  };
}
