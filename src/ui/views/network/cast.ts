/** Sorts the machines into the groups that are placed together, and into the sides of a partition. */
import type { NetworkEvent, NetworkFrame, NodeFrame, Site } from '../../../world/api';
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

/** The sets of machines between which nothing passes either way, the one with the most nodes first. */
export function sidesOf({ nodes, clients, links }: NetworkFrame): Site[][] {
  const sites = [...nodes.map(({ site }) => site), ...clients];
  const cuts = new Set(links.filter(({ cut }) => cut).map(({ from, to }) => `${from}>${to}`));
  if (cuts.size === 0) return [sites];
  const isOpen = (a: Site, b: Site): boolean => !cuts.has(`${a}>${b}`) || !cuts.has(`${b}>${a}`);
  const ports = nodes.map(({ site }) => site);
  const sides = groups(
    ports,
    ports.flatMap((a) => ports.filter((b) => a < b && isOpen(a, b)).map((b): [Site, Site] => [a, b])),
  ).sort((a, b) => b.length - a.length);
  // An application passes nothing on, so it joins no two sides.
  for (const client of clients) {
    const side = sides.find((members) =>
      members.some((site) => ports.includes(site) && isOpen(site, client)),
    );
    if (side) side.push(client);
    else sides.push([client]);
  }
  return sides;
}
